#pragma once

#include <span>
#include <vector>

#include "holm/cave.hpp"

namespace holm::cave {

/// A rule for each step, from `rule` and `steps`.
std::vector<CellRule> parse_schedule(const CaveParams& params, bool cubes);

/// The share of walls at the start that leaves about `floor` open at the end.
double fill_for(std::span<const CellRule> schedule, double floor);

}  // namespace holm::cave
