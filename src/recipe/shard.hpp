#pragma once

#include <cstdint>
#include <string_view>

namespace holm {

/// One of several parts of some work.
struct Shard {
  /// From 0.
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

/// `I/N`, with I from 1; or nothing for the whole. Throws `Error`.
Shard parse_shard(std::string_view text);

}  // namespace holm
