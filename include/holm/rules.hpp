#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace holm {

/// A tile's index in its rules.
using Tile = std::uint32_t;

inline constexpr Tile kMaxTiles = 1U << 18;

/// Which tiles may meet across one joint of a grid. Tiles that accept the same neighbours share a
/// socket, so memory grows with the sockets and not with the pairs of tiles.
class Relation {
 public:
  /// What tiles accept in one direction.
  struct Way {
    /// For each tile.
    std::vector<std::uint32_t> socket;
    /// For each socket, in ascending order.
    std::vector<std::vector<Tile>> accepts;
  };

  /// Tile `b` may follow tile `a` (to its right, on the x axis) if `fits(a, b)`.
  static Relation from_pairs(Tile tiles, const std::function<bool(Tile, Tile)>& fits);

  /// Tile `b` may follow tile `a` if `front[a] == back[b]`.
  static Relation from_sockets(std::span<const std::uint32_t> front,
                               std::span<const std::uint32_t> back);

  [[nodiscard]] const Way& way(bool backwards) const { return backwards ? backward_ : forward_; }

 private:
  Relation() = default;

  Way forward_;
  Way backward_;
};

/// All that the solver knows of a tile set.
struct Rules {
  /// For each tile, at least 0. Only the ratios matter. A tile of weight 0 appears only where it
  /// is pinned or nothing else will do.
  std::vector<double> weights;
  /// For each joint of the grid: x and y on a square grid, and z as well on a cube grid.
  std::vector<Relation> relations;

  [[nodiscard]] Tile tiles() const { return static_cast<Tile>(weights.size()); }

  /// `direction` is as in `Hop`; on square and cube grids it equals the side.
  [[nodiscard]] const Relation::Way& way(std::uint32_t direction) const {
    return relations[direction / 2].way(direction % 2 == 1);
  }

  /// The tiles that may lie in `direction` from `tile`, in ascending order.
  [[nodiscard]] std::span<const Tile> neighbours(Tile tile, std::uint32_t direction) const {
    return way(direction).accepts[way(direction).socket[tile]];
  }
};

}  // namespace holm
