#pragma once

// Wave function collapse as a textbook has it, sharing no code with Holm's solver. It is the tests'
// oracle for propagation, and the benchmark's baseline when there are no peers.

#include <cstdint>
#include <optional>
#include <vector>

#include "holm/grid.hpp"
#include "holm/rules.hpp"

namespace holm::plain {

using Domains = std::vector<std::vector<bool>>;

/// Removes every tile that lacks a neighbour on some side, starting from the `changed` cells of a
/// square or cube grid. False if a cell is left with none.
bool propagate(const Grid& grid, const Rules& rules, Domains& domains, std::vector<Cell> changed);

/// One attempt, in row order, with no backtracking.
std::optional<std::vector<Tile>> solve(const Grid& grid, const Rules& rules, std::uint64_t seed);

}  // namespace holm::plain
