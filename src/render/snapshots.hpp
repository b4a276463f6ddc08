#pragma once

#include <memory>
#include <vector>

#include "base/interner.hpp"
#include "holm/tiles.hpp"
#include "render/picture.hpp"
#include "tiles/layout.hpp"

namespace holm {

/// Pictures of unfinished solves. Each cell shows the weighted mean of what it may still hold.
/// The snapshots are maps over one legend: the model's own pictures, and then the blends.
class Snapshots {
 public:
  /// With `black_background`, cells about which nothing is known yet are black.
  Snapshots(const TileModel& model, const MapParams& params, TileSize tile_size,
            bool black_background);

  TileMap take(const Solver& solver);

 private:
  std::uint32_t entry_for(std::vector<Tile> candidates, std::size_t place);

  const TileModel* model_;
  Layout layout_;
  bool black_background_;
  std::shared_ptr<Legend> legend_;
  /// The candidates and the place in the pattern of each blend.
  Interner blends_;
};

/// The most cells in an animated map.
inline constexpr std::size_t kMaxAnimatedCells = std::size_t{512} * 512;

/// Solves again with the seed of a solve that made `choices` choices, and takes evenly spaced
/// snapshots, of which the last is the result. They have tiles of `tile_pixels`; 0 picks a size.
std::vector<TileMap> film_solve(const TileGenerator& generator, const MapParams& params,
                                std::uint64_t seed, std::uint64_t choices, std::size_t tile_pixels,
                                const Control& control);

}  // namespace holm
