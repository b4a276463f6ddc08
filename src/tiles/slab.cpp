#include "tiles/slab.hpp"

#include <algorithm>
#include <utility>

namespace holm {

Plot Plot::within(const Plot& other) const {
  return {std::max(west, other.west), std::max(north, other.north), std::min(east, other.east),
          std::min(south, other.south)};
}

Slab::Slab(const Plot& plot, int layers, std::vector<Tile> tiles)
    : plot_(plot), layers_(layers), tiles_(std::move(tiles)) {
  tiles_.resize(cell_at(plot.west, 0, plot.south), kOpen);
}

Grid Slab::grid(bool cube) const {
  return cube ? Grid::cube({plot_.width(), layers_, plot_.depth()})
              : Grid::square(plot_.width(), plot_.depth());
}

Slab Slab::part(const Plot& plot) const {
  Slab copy(plot, layers_);
  copy.paste(*this);
  return copy;
}

void Slab::paste(const Slab& other, std::int64_t east, std::int64_t south) {
  const Plot& from = other.plot_;
  const Plot both =
      plot_.within({from.west + east, from.north + south, from.east + east, from.south + south});
  for (std::int64_t z = both.north; z < both.south && !both.empty(); ++z) {
    for (int layer = 0; layer < layers_; ++layer) {
      std::copy_n(&other.tiles_[other.cell_at(both.west - east, layer, z - south)], both.width(),
                  &tiles_[cell_at(both.west, layer, z)]);
    }
  }
}

solver::Rim Slab::rim_of(const Plot& inner) const {
  const int around = 2 * (inner.width() + inner.depth() + 2) * layers_;
  solver::Rim rim;
  rim.tiles.reserve(static_cast<std::size_t>(around));
  const auto add = [&](std::int64_t west, std::int64_t east, int layer, std::int64_t z) {
    for (Cell cell = cell_at(west, layer, z); cell < cell_at(east, layer, z); ++cell) {
      if (tiles_[cell] != kOpen) {
        rim.tiles.emplace_back(cell, tiles_[cell]);
      }
    }
  };
  for (std::int64_t z = plot_.north; z < plot_.south; ++z) {
    const bool crosses = z >= inner.north && z < inner.south;
    for (int layer = 0; layer < layers_; ++layer) {
      add(plot_.west, crosses ? inner.west : inner.east, layer, z);
      add(inner.east, plot_.east, layer, z);
    }
  }
  rim.closed = std::ssize(rim.tiles) == around;
  return rim;
}

bool Slab::solve(const Plot& inner, const Problem& problem, const SolverParams& params,
                 std::uint64_t seed, solver::Work& work) {
  solver::Rim rim = rim_of(inner);
  rim.habits = work.habits;
  std::optional<std::vector<Tile>> tiles =
      solver::solve_within_rim(problem, rim, params, seed, work);
  if (tiles) {
    paste(Slab(plot_, layers_, std::move(*tiles)).part(inner));
  }
  return tiles.has_value();
}

}  // namespace holm
