#include "endless/blocks.hpp"

#include <array>

#include "base/maths.hpp"
#include "holm/random.hpp"

namespace holm::endless {
namespace {

/// Along one axis, from a line of the squares: where a block starts and ends at the least. Each end
/// lies up to `play` cells further out, by chance, so that no two blocks' edges line up.
struct Extent {
  int first;
  int end;
  std::uint32_t play;
};

/// On x and on z. Blocks of one pass leave at least a cell between them. A crossing reaches past
/// the ends of the blocks along its lines, so no cell of the backdrop is left uncovered.
std::array<Extent, 2> shape_of(int pass, int scale) {
  const auto play = [&](int cells) { return static_cast<std::uint32_t>(cells * scale); };
  const Extent whole{1, pitch_at(scale), 0};
  const Extent across{-3 * scale, 3 * scale + 1, play(4)};
  const Extent along{8 * scale, pitch_at(scale) - 8 * scale + 1, play(2)};
  const Extent crossing{-8 * scale, 8 * scale + 1, play(5)};
  const std::array<std::array<Extent, 2>, kPasses> shapes{
      {{whole, whole}, {across, along}, {along, across}, {crossing, crossing}}};
  return shapes[static_cast<std::size_t>(pass)];
}

Block block_at(BlockKey key, int scale, std::uint64_t seed) {
  for (const std::int64_t number : {std::int64_t{key.pass}, key.column, key.row}) {
    seed = Random(seed, static_cast<std::uint64_t>(number)).next();
  }
  Random random(seed);
  const auto [x, z] = shape_of(key.pass, scale);
  const int pitch = pitch_at(scale);
  const auto play = [&](Extent extent) { return random.below(extent.play + 1); };
  return {key,
          {key.column * pitch + x.first - play(x), key.row * pitch + z.first - play(z),
           key.column * pitch + x.end + play(x), key.row * pitch + z.end + play(z)},
          random.next()};
}

/// The first and last line whose blocks may reach a cell from `first` up to `end`.
std::array<std::int64_t, 2> lines_near(std::int64_t first, std::int64_t end, Extent extent,
                                       int pitch) {
  return {divide_down(first - extent.end - extent.play, pitch) + 1,
          divide_down(end - 1 - extent.first + extent.play, pitch)};
}

}  // namespace

std::vector<Block> blocks_over(const Plot& plot, int passes, int scale, std::uint64_t seed) {
  std::vector<Block> blocks;
  for (int pass = 0; pass < passes; ++pass) {
    const auto [x, z] = shape_of(pass, scale);
    const auto [west, east] = lines_near(plot.west, plot.east, x, pitch_at(scale));
    const auto [north, south] = lines_near(plot.north, plot.south, z, pitch_at(scale));
    for (std::int64_t row = north; row <= south; ++row) {
      for (std::int64_t column = west; column <= east; ++column) {
        if (const Block block = block_at({pass, column, row}, scale, seed);
            !block.plot.within(plot).empty()) {
          blocks.push_back(block);
        }
      }
    }
  }
  return blocks;
}

}  // namespace holm::endless
