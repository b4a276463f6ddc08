#pragma once

// Boxes of tiles, and solving one within the tiles around it. Endless maps and large maps are both
// made this way.

#include <cstdint>
#include <span>
#include <vector>

#include "solver/rim.hpp"

namespace holm {

/// A rectangle of ground, without its east and south edges. On a square grid, z stands for y.
struct Plot {
  std::int64_t west = 0;
  std::int64_t north = 0;
  std::int64_t east = 0;
  std::int64_t south = 0;

  [[nodiscard]] int width() const { return static_cast<int>(east - west); }
  [[nodiscard]] int depth() const { return static_cast<int>(south - north); }
  [[nodiscard]] std::uint64_t area() const {
    return static_cast<std::uint64_t>(east - west) * static_cast<std::uint64_t>(south - north);
  }
  [[nodiscard]] bool empty() const { return east <= west || south <= north; }
  [[nodiscard]] bool contains(std::int64_t x, std::int64_t z) const {
    return x >= west && x < east && z >= north && z < south;
  }
  [[nodiscard]] Plot grown(int by) const { return {west - by, north - by, east + by, south + by}; }
  [[nodiscard]] Plot within(const Plot& other) const;
};

/// The tiles over a plot, in the order of a grid's cells.
class Slab {
 public:
  /// In a cell that has no tile yet.
  static constexpr Tile kOpen = UINT32_MAX;

  /// Without `tiles`, every cell is open.
  Slab(const Plot& plot, int layers, std::vector<Tile> tiles = {});

  [[nodiscard]] const Plot& plot() const { return plot_; }
  [[nodiscard]] int layers() const { return layers_; }
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] std::vector<Tile> release() && { return std::move(tiles_); }

  [[nodiscard]] Cell cell_at(std::int64_t x, int layer, std::int64_t z) const {
    return static_cast<Cell>(x - plot_.west +
                             plot_.width() * (layer + layers_ * (z - plot_.north)));
  }

  /// With a cell for each of these, and no wrapping.
  [[nodiscard]] Grid grid(bool cube) const;

  /// What it holds over a plot within its own.
  [[nodiscard]] Slab part(const Plot& plot) const;

  /// Takes the tiles of `other` where the two overlap, with `other` moved east and south.
  void paste(const Slab& other, std::int64_t east = 0, std::int64_t south = 0);

  /// Solves `inner` anew, so that it fits the other cells that have tiles, and adds to `work`,
  /// whose habits it starts from. `problem` is over `grid()`. On failure nothing has changed.
  bool solve(const Plot& inner, const Problem& problem, const SolverParams& params,
             std::uint64_t seed, solver::Work& work);

 private:
  [[nodiscard]] solver::Rim rim_of(const Plot& inner) const;

  Plot plot_;
  int layers_;
  std::vector<Tile> tiles_;
};

}  // namespace holm
