#pragma once

#include <span>
#include <vector>

#include "tileset/catalogue.hpp"
#include "tileset/sides.hpp"

namespace holm {

/// For each pair of tiles and each axis of a grid, whether the two may meet.
class Pairs {
 public:
  Pairs(Tile tiles, bool cube, Lattice lattice);

  [[nodiscard]] std::span<const Side> sides() const { return sides_; }

  /// Sets whether `neighbour` may lie on `side` of `tile`, and so the reverse. A side that the
  /// grid lacks is ignored.
  void set(Tile tile, Side side, Tile neighbour, bool allowed) {
    const std::size_t direction = direction_of_[index_of(side)];
    if (direction < sides_.size()) {
      if (direction % 2 == 1) {
        std::swap(tile, neighbour);
      }
      axes_[direction / 2][tile * tiles_ + neighbour] = allowed;
    }
  }

  void set_all(std::span<const Tile> tiles, Side side, std::span<const Tile> neighbours,
               bool allowed) {
    for (const Tile tile : tiles) {
      for (const Tile neighbour : neighbours) {
        set(tile, side, neighbour, allowed);
      }
    }
  }

  [[nodiscard]] bool allows(Tile tile, std::size_t direction, Tile neighbour) const {
    return axes_[direction / 2]
                [direction % 2 == 0 ? tile * tiles_ + neighbour : neighbour * tiles_ + tile];
  }

  /// Where a tile lacks a side of the lattice, it fits only its own module's tiles that do too.
  void close_missing_sides(const Legend& legend);

  [[nodiscard]] std::vector<Relation> relations() const;

 private:
  std::size_t tiles_;
  std::span<const Side> sides_;
  std::array<std::size_t, kSideCount> direction_of_{};
  std::vector<std::vector<bool>> axes_;
};

/// Allows the pairs whose sockets are equal, or whose edge pixels are within the tolerance.
void allow_by_sockets(const Catalogue& catalogue, const TilesetParams& params, Pairs& pairs);

/// The colours along a side, west to east or north to south, as `Rgba::bits()`.
using Edge = std::vector<std::uint32_t>;

/// Reads `samples` evenly spaced points, or every pixel for 0. A point between two pixels takes
/// their mean, so that a mirrored edge reads as the reverse.
Edge read_edge(const Image& image, TileShape shape, Side side, std::size_t samples);

inline constexpr int kDefaultEdgeTolerance = 16;

}  // namespace holm
