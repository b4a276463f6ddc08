#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "holm/solver.hpp"

namespace holm {

struct PartsSolution {
  std::vector<Tile> tiles;
  /// Summed over the parts.
  SolverStats stats;
  std::size_t parts = 0;
  /// How often a part failed and was tried again.
  std::size_t retries = 0;
};

/// Solves a large box that does not wrap in parts, on the control's threads, with the same result
/// for any number of them. Gives nothing for any other problem, for one with a budget, if a part
/// cannot be solved, or if it is cancelled; a `Solver` should then take the whole problem.
std::optional<PartsSolution> solve_in_parts(const Problem& problem, const SolverParams& params,
                                            std::uint64_t seed, const Control& control);

}  // namespace holm
