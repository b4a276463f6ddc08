#include <fmt/format.h>

#include <algorithm>

#include "base/interner.hpp"
#include "holm/verify.hpp"

namespace holm {
namespace {

std::optional<std::string> find_unknown_window(const TileModel& model, const TileMap& map) {
  Interner known;
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    known.add(model.pattern(tile));
  }
  const std::uint32_t patterns = known.size();
  const auto width = static_cast<std::size_t>(map.size.width);
  const auto height = static_cast<std::size_t>(map.size.height);
  const auto depth = static_cast<std::size_t>(map.size.depth);
  const std::size_t n = model.n;
  std::vector<std::uint32_t> window(model.pattern_cells());
  for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
    const std::size_t x = cell % width;
    const std::size_t y = cell / width % height;
    const std::size_t z = cell / width / height;
    if ((!map.wrap[0] && x + n > width) || (!map.wrap[1] && y + n > height) ||
        (map.cube && !map.wrap[2] && z + n > depth)) {
      continue;
    }
    for (std::size_t i = 0; i < window.size(); ++i) {
      const std::size_t row = (z + i / n / n) % depth * height + (y + i / n % n) % height;
      window[i] = map.cells[row * width + (x + i % n) % width];
    }
    if (known.add(window) >= patterns) {
      return fmt::format("The window at ({}, {}{}) is not in the sample.", x, y,
                         map.cube ? fmt::format(", {}", z) : "");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(const Grid& grid, const Rules& rules,
                                      std::span<const Tile> tiles) {
  if (tiles.size() != grid.cells() || std::ranges::max(tiles) >= rules.tiles()) {
    return fmt::format("There are not {} tiles, each under {}.", grid.cells(), rules.tiles());
  }
  for (Cell cell = 0; cell < grid.cells(); ++cell) {
    for (int side = 0; side < grid.sides(); ++side) {
      const Link link = grid.link(cell, side);
      // Each link is checked from the end where its joint starts.
      if (link.cell == kNoCell || std::pair(link.side, link.cell) < std::pair(side, cell)) {
        continue;
      }
      const auto joint = std::ranges::find(grid.joints(), Joint{side, link.side, link.twist});
      const auto direction = static_cast<std::uint32_t>(2 * (joint - grid.joints().begin()));
      if (!std::ranges::binary_search(rules.neighbours(tiles[cell], direction), tiles[link.cell])) {
        return fmt::format("Tile {} in cell {} may not have tile {} on side {}.", tiles[cell], cell,
                           tiles[link.cell], side);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_fault(const TileModel& model, const TileMap& map) {
  const Grid grid = grid_of(map);
  if (map.cells.size() != grid.cells() || map.cube != model.cube()) {
    return fmt::format("The map does not have the {} cells of its size.", grid.cells());
  }
  return model.learnt() ? find_unknown_window(model, map)
                        : find_fault(grid, model.rules, map.cells);
}

}  // namespace holm
