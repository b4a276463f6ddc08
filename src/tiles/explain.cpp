#include "tiles/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tileset/sides.hpp"

namespace holm {
namespace {

std::string place_of(const TileModel& model, const Grid& grid, Cell cell) {
  const auto [x, y, z] = grid.position(cell);
  return model.cube() ? fmt::format("({}, {}, {})", x, y, z) : fmt::format("({}, {})", x, y);
}

std::string list_of(const TileModel& model, std::span<const Tile> tiles) {
  constexpr std::size_t kShown = 4;
  std::vector<std::string> names;
  for (const Tile tile : tiles.first(std::min(tiles.size(), kShown))) {
    names.push_back(model.tile_name(tile));
  }
  if (tiles.size() > kShown) {
    names.push_back(fmt::format("{} more", tiles.size() - kShown));
  }
  return fmt::format("{}", fmt::join(names, " or "));
}

/// On a short axis that wraps, one neighbour lies on two sides; this is the one that does not fit.
std::string side_of(const TileModel& model, const Grid& grid, const Conflict& conflict) {
  int side = 0;
  for (; side + 1 < grid.sides(); ++side) {
    const Hop hop = grid.hop(conflict.cell, side);
    const auto has_support = [&](Tile tile) {
      const std::span<const Tile> fitting = model.rules.neighbours(tile, hop.direction);
      return std::ranges::any_of(fitting, [&](Tile other) {
        return std::ranges::binary_search(conflict.neighbour_tiles, other);
      });
    };
    if (grid.link(conflict.cell, side).cell == conflict.neighbour &&
        std::ranges::none_of(conflict.tiles, has_support)) {
      break;
    }
  }
  return grid.is_box() ? fmt::format("{} side", kSideNames[index_of(sides_by_direction(
                                                    model.cube())[static_cast<std::size_t>(side)])])
                       : fmt::format("side {}", side);
}

}  // namespace

std::string explain(const TileModel& model, const Solver& solver, const Conflict& conflict) {
  const Grid& grid = solver.grid();
  const bool proved = solver.status() == Status::kImpossible;
  std::string text = fmt::format("Cell {} can hold only {}", place_of(model, grid, conflict.cell),
                                 list_of(model, conflict.tiles));
  if (conflict.neighbour != kNoCell) {
    text += fmt::format(", which cannot have {} on its {}, at {}.",
                        list_of(model, conflict.neighbour_tiles), side_of(model, grid, conflict),
                        place_of(model, grid, conflict.neighbour));
  } else {
    text += proved ? ", and what is asked of that cell rules this out." : ", and was not decided.";
  }
  if (proved) {
    return fmt::format("No map of this size{} obeys the rules. {}",
                       model.ground ? " with this ground" : "", text);
  }
  return fmt::format(
      "No map was found in {} revisions. {} Try another seed, a smaller size or a larger --budget.",
      solver.stats().revisions, text);
}

}  // namespace holm
