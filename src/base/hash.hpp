#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace holm {

/// XXH3. To hash several fields, pass each result as the next `seed`.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// Hashes a contiguous range of fixed-width integers or characters.
template <typename Range>
std::uint64_t hash_of(const Range& values, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(values)), seed);
}

}  // namespace holm
