#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

namespace holm {

static_assert(std::endian::native == std::endian::little, "Hashes are over little-endian bytes");

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace holm
