#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "holm/solver.hpp"

namespace holm::solver {

/// What one solve has learnt of how its rules are best searched, for the next to start from.
struct Habits {
  /// 0 for the usual ones.
  std::uint32_t lookahead = 0;
  int block_edge = 0;
};

/// Cells whose tiles are given. Unlike pins, they are not propagated in full before the search:
/// with many tiles, that would cost ten times as much as the search does.
struct Rim {
  std::vector<std::pair<Cell, Tile>> tiles;
  /// Whether it goes all the way round.
  bool closed = false;
  /// Those of the solve that made it.
  Habits habits{};
};

/// Of one piece after another.
struct Work {
  SolverStats stats;
  Habits habits;
};

/// Solves a piece of a larger map, and adds to `work`. The problem must be one that
/// `check_problem` accepts.
std::optional<std::vector<Tile>> solve_within_rim(const Problem& problem, const Rim& rim,
                                                  const SolverParams& params, std::uint64_t seed,
                                                  Work& work);

void add(SolverStats& sum, const SolverStats& more);

}  // namespace holm::solver
