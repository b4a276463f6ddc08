#pragma once

#include "holm/endless.hpp"
#include "tiles/layout.hpp"
#include "tiles/slab.hpp"

namespace holm::endless {

/// A model, made ready for windows and blocks.
struct Plan {
  Plan(TileModel its_model, const MapParams& params);

  /// Over any grid of this height. Only the floor and the ceiling are borders.
  [[nodiscard]] Problem problem(const Grid& grid) const;

  /// Solves `inner` again within the tiles around it, or gives up after `budget` revisions.
  bool solve(const Plot& inner, Slab& around, std::uint64_t budget, std::uint64_t seed,
             SolverStats& stats) const;

  TileModel model;
  CompiledRules rules;
  SolverParams solver;
  /// Of a window. It wraps, so that every cell of the ground has a pattern of its own.
  Layout layout;
  /// A window at the origin, and the layers of its grid.
  Plot window;
  int layers = 1;
};

}  // namespace holm::endless
