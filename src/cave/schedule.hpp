#pragma once

#include <span>
#include <vector>

#include "holm/cave.hpp"

namespace holm::cave {

/// A rule for each step, from `rule` and `steps`.
std::vector<CellRule> parse_schedule(const CaveParams& params, bool cubes);

/// The share of walls at the start, near `fill`, that leaves `floor` open to within `tolerance` if
/// any does. The last call of `floor_with` is for that share.
double fill_for(double floor, double fill, double tolerance,
                const std::function<double(double)>& floor_with);

}  // namespace holm::cave
