#include "endless/blocks.hpp"

#include <array>

#include "base/maths.hpp"
#include "holm/random.hpp"

namespace holm::endless {
namespace {

/// The side of the squares. It is prime, so that their lines meet the backdrop at every phase.
constexpr int kPitch = 31;

/// Along one axis, from a line of the squares: where a block starts and ends at the least. Each end
/// lies up to `play` cells further out, by chance, so that no two blocks' edges line up.
struct Extent {
  int first;
  int end;
  std::uint32_t play;
};

constexpr Extent kWhole{1, kPitch, 0};
constexpr Extent kAcross{-3, 4, 4};
constexpr Extent kAlong{8, kPitch - 7, 2};
constexpr Extent kCrossing{-8, 9, 5};

constexpr bool leaves_a_rim(Extent extent) {
  return extent.end - extent.first + 2 * static_cast<int>(extent.play) < kPitch;
}
static_assert(leaves_a_rim(kWhole) && leaves_a_rim(kAcross) && leaves_a_rim(kAlong) &&
              leaves_a_rim(kCrossing));
static_assert(kCrossing.end >= kAlong.first && kAlong.end >= kPitch + kCrossing.first,
              "No cell of the backdrop may be left uncovered");

constexpr std::array<std::array<Extent, 2>, kPasses> kShapes{
    {{kWhole, kWhole}, {kAcross, kAlong}, {kAlong, kAcross}, {kCrossing, kCrossing}}};

Block block_at(BlockKey key, std::uint64_t seed) {
  for (const std::int64_t number : {std::int64_t{key.pass}, key.column, key.row}) {
    seed = Random(seed, static_cast<std::uint64_t>(number)).next();
  }
  Random random(seed);
  const auto [x, z] = kShapes[static_cast<std::size_t>(key.pass)];
  const auto play = [&](Extent extent) { return random.below(extent.play + 1); };
  return {key,
          {key.column * kPitch + x.first - play(x), key.row * kPitch + z.first - play(z),
           key.column * kPitch + x.end + play(x), key.row * kPitch + z.end + play(z)},
          random.next()};
}

/// The first and last line whose blocks may reach a cell from `first` up to `end`.
std::array<std::int64_t, 2> lines_near(std::int64_t first, std::int64_t end, Extent extent) {
  return {divide_down(first - extent.end - extent.play, kPitch) + 1,
          divide_down(end - 1 - extent.first + extent.play, kPitch)};
}

}  // namespace

std::vector<Block> blocks_over(const Plot& plot, int passes, std::uint64_t seed) {
  std::vector<Block> blocks;
  for (int pass = 0; pass < passes; ++pass) {
    const auto [x, z] = kShapes[static_cast<std::size_t>(pass)];
    const auto [west, east] = lines_near(plot.west, plot.east, x);
    const auto [north, south] = lines_near(plot.north, plot.south, z);
    for (std::int64_t row = north; row <= south; ++row) {
      for (std::int64_t column = west; column <= east; ++column) {
        if (const Block block = block_at({pass, column, row}, seed);
            !block.plot.within(plot).empty()) {
          blocks.push_back(block);
        }
      }
    }
  }
  return blocks;
}

}  // namespace holm::endless
