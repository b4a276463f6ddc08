#include "holm/verify.hpp"

namespace holm {
namespace {

/// The floor that a plain flood from `start` does not reach.
BitGrid unreached(const BitGrid& walls, CaveCell start) {
  BitGrid floor = walls;
  floor.invert();
  for (std::vector<CaveCell> open{start}; !open.empty();) {
    const auto [x, y, layer] = open.back();
    open.pop_back();
    if (x < floor.width() && y < floor.rows() && layer < floor.layers() && floor.at(x, y, layer)) {
      floor.set(false, x, y, layer);
      open.insert(open.end(), {{x - 1, y, layer},
                               {x + 1, y, layer},
                               {x, y - 1, layer},
                               {x, y + 1, layer},
                               {x, y, layer - 1},
                               {x, y, layer + 1}});
    }
  }
  return floor;
}

}  // namespace

std::optional<std::string> find_fault(const Cave& cave, const CaveParams& params,
                                      const CavePaint& paint) {
  for (std::size_t row = 0; row < paint.walls.rows() * paint.walls.layers(); ++row) {
    for (std::size_t column = 0; column < paint.walls.width(); ++column) {
      const std::size_t x = column - static_cast<std::size_t>(cave.x);
      const std::size_t y = row % paint.walls.rows() - static_cast<std::size_t>(cave.y);
      if (x < cave.walls.width() && y < cave.walls.rows() &&
          (cave.walls.at(x, y, row / paint.walls.rows()) ? paint.floors : paint.walls)
              .at(column, row)) {
        return "A painted cell has changed.";
      }
    }
  }
  if (params.endless) {
    return std::nullopt;
  }
  if (!cave.entrance || !cave.exit) {
    return "The entrance or the exit is missing.";
  }
  const BitGrid apart = unreached(cave.walls, *cave.entrance);
  const auto [x, y, layer] = *cave.exit;
  if (cave.walls.at(x, y, layer) || apart.at(x, y, layer)) {
    return "The exit cannot be reached from the entrance.";
  }
  return params.connect && apart.count() > 0
             ? std::optional("Some floor cannot be reached from the entrance.")
             : std::nullopt;
}

}  // namespace holm
