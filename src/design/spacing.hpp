#pragma once

#include <cmath>
#include <set>
#include <utility>

#include "design/plan.hpp"

namespace holm::design {

template <typename Wanted>
Cell find_near_in_steps(const Neighbours& neighbours, Cell cell, double distance,
                        const Wanted& wanted) {
  std::set<Cell> seen{cell};
  std::vector<Cell> ring{cell};
  for (int steps = 1; steps < distance; ++steps) {
    for (const Cell from : std::exchange(ring, {})) {
      for (unsigned side = 0; side < neighbours.sides(); ++side) {
        if (const Cell next = neighbours.of(from, side); seen.insert(next).second) {
          if (wanted(next)) {
            return next;
          }
          ring.push_back(next);
        }
      }
    }
  }
  return kNoCell;
}

/// Another cell that is nearer than `distance` and `wanted`, the nearest rows first; or `kNoCell`.
template <typename Wanted>
Cell find_near(const Plan& plan, Cell cell, double distance, const Wanted& wanted) {
  if (plan.map.surface) {
    return find_near_in_steps(plan.neighbours, cell, distance, wanted);
  }
  const Grid& grid = plan.neighbours.grid();
  const std::array from = grid.position(cell);
  const std::array lengths{plan.map.size.width, plan.map.size.height, plan.map.size.depth};
  const auto reach = [&](std::size_t axis) {
    return static_cast<int>(std::min<double>(std::ceil(distance) - 1, lengths[axis] - 1));
  };
  // Or -1 outside the map.
  const auto moved = [&](std::size_t axis, int by) {
    const int at =
        plan.map.wrap[axis] ? (from[axis] + by + lengths[axis]) % lengths[axis] : from[axis] + by;
    return at < lengths[axis] ? std::max(at, -1) : -1;
  };
  const auto outwards = [](int step) { return step > 0 ? -step : 1 - step; };
  const auto in_row = [&](int y, int z) {
    for (int x = -reach(0); std::min(moved(2, z), moved(1, y)) >= 0 && x <= reach(0); ++x) {
      const Cell other =
          moved(0, x) < 0 ? cell : grid.cell_at(moved(0, x), moved(1, y), moved(2, z));
      if (other != cell && 1.0 * x * x + 1.0 * y * y + 1.0 * z * z < distance * distance &&
          wanted(other)) {
        return other;
      }
    }
    return kNoCell;
  };
  for (int z = 0; std::abs(z) <= reach(2); z = outwards(z)) {
    for (int y = 0; std::abs(y) <= reach(1); y = outwards(y)) {
      if (const Cell other = in_row(y, z); other != kNoCell) {
        return other;
      }
    }
  }
  return kNoCell;
}

}  // namespace holm::design
