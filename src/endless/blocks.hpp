#pragma once

// Where the blocks of an endless map lie. The ground is ruled into squares. The first pass fills
// those, the next two cover the lines between them, and the last covers the crossings. Blocks of
// one pass never touch, so each depends only on a few of earlier passes.

#include <compare>
#include <cstdint>
#include <vector>

#include "tiles/slab.hpp"

namespace holm::endless {

inline constexpr int kPasses = 4;
inline constexpr int kLargestScale = 3;

struct BlockKey {
  int pass = 0;
  std::int64_t column = 0;
  std::int64_t row = 0;

  auto operator<=>(const BlockKey&) const = default;
};

struct Block {
  BlockKey key;
  Plot plot;
  std::uint64_t seed = 0;
};

/// The side of the squares at a scale. No usual period of a backdrop divides it, so their lines
/// meet the backdrop somewhere else each time.
constexpr int pitch_at(int scale) { return 30 * scale + 1; }

/// The blocks of the passes before `passes` that overlap `plot`, earlier passes first.
std::vector<Block> blocks_over(const Plot& plot, int passes, int scale, std::uint64_t seed);

}  // namespace holm::endless
