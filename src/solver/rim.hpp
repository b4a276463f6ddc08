#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "holm/solver.hpp"

namespace holm::solver {

/// Cells whose tiles are given. Unlike pins, they are not propagated in full before the search:
/// with many tiles, that would cost ten times as much as the search does.
struct Rim {
  std::vector<std::pair<Cell, Tile>> tiles;
  /// Whether it goes all the way round.
  bool closed = false;
};

/// Solves a piece of a larger map, and adds the work to `stats`. The problem must be one that
/// `check_problem` accepts.
std::optional<std::vector<Tile>> solve_within_rim(const Problem& problem, const Rim& rim,
                                                  const SolverParams& params, std::uint64_t seed,
                                                  SolverStats& stats);

void add(SolverStats& sum, const SolverStats& more);

}  // namespace holm::solver
