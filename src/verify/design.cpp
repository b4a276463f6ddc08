#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/interner.hpp"
#include "holm/verify.hpp"

namespace holm {
namespace {

using Fault = std::optional<std::string>;

class Inspector {
 public:
  Inspector(const TileMap& map, const Design& design)
      : map_(&map), grid_(grid_of(map)), box_(box_of(map)), cut_(grid_.cells()) {
    std::ranges::for_each(design.cut, [&](Cell cell) { cut_[cell] = true; });
  }

  [[nodiscard]] std::vector<Cell> cells_with(const Entries& entries) const {
    std::vector<Cell> cells;
    for (Cell cell = 0; cell < grid_.cells(); ++cell) {
      if (!cut_[cell] && entries[map_->cells[cell]]) {
        cells.push_back(cell);
      }
    }
    return cells;
  }

  [[nodiscard]] bool holds(const Design::Limit& limit) const {
    return std::ranges::all_of(
        limit.cells, [&](Cell cell) { return cut_[cell] || limit.entries[map_->cells[cell]]; });
  }

  [[nodiscard]] bool holds(const Design::Count& count) const {
    const std::size_t found = cells_with(count.entries).size();
    return found >= count.least && found <= count.most;
  }

  [[nodiscard]] bool holds(const Design::Spacing& spacing) const {
    const std::vector<Cell> cells = cells_with(spacing.entries);
    if (map_->surface) {
      return std::ranges::all_of(cells, [&](Cell cell) { return is_alone(cell, spacing); });
    }
    const std::array lengths{map_->size.width, map_->size.height, map_->size.depth};
    for (auto one = cells.begin(); one != cells.end(); ++one) {
      const auto is_near = [&](Cell other) {
        double square = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const int way = std::abs(grid_.position(*one)[axis] - grid_.position(other)[axis]);
          const double apart = map_->wrap[axis] ? std::min(way, lengths[axis] - way) : way;
          square += apart * apart;
        }
        return square < spacing.distance * spacing.distance;
      };
      if (std::any_of(cells.begin(), one, is_near)) {
        return false;
      }
    }
    return true;
  }

  /// Floods each region, and counts its links against its cells.
  [[nodiscard]] bool holds(const Design::Paths& paths) const {
    const auto exits = [&](Cell cell) {
      return cell == kNoCell || cut_[cell] ? 0U : paths.exits[map_->cells[cell]];
    };
    std::vector<Cell> regions(grid_.cells(), kNoCell);
    std::size_t count = 0;
    std::size_t link_ends = 0;
    const std::vector<Cell> walkable = cells_with({paths.exits.begin(), paths.exits.end()});
    for (const Cell first : walkable) {
      count += regions[first] == kNoCell ? 1U : 0U;
      for (std::vector<Cell> open{first}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        for (int side = 0; side < grid_.sides() && regions[cell] == kNoCell; ++side) {
          if (const Link link = grid_.link(cell, side);
              link.cell != cell &&
              (exits(cell) >> side & exits(link.cell) >> link.side & 1U) != 0) {
            ++link_ends;
            open.push_back(link.cell);
          }
        }
        regions[cell] = std::min(regions[cell], first);
      }
    }
    const auto is_joined = [&](Cell place) {
      return regions[place] != kNoCell && regions[place] == regions[paths.places.front()];
    };
    return (paths.places.empty() ? count <= 1 : std::ranges::all_of(paths.places, is_joined)) &&
           (paths.loops || link_ends / 2 + count == walkable.size());
  }

  /// The model's own rules, wherever no cut cell is involved.
  [[nodiscard]] Fault find_misfit(const TileModel& model) const {
    Interner known;
    for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
      known.add(model.pattern(tile));
    }
    const std::uint32_t patterns = known.size();
    for (Cell cell = 0; cell < grid_.cells(); ++cell) {
      const std::vector<std::uint32_t> window = window_at(cell, model.n, model.pattern_cells());
      bool fits = window.empty() || known.add(window) < patterns;
      for (int side = 0; side < grid_.sides() && !model.learnt() && !cut_[cell]; ++side) {
        const Cell next = grid_.link(cell, side).cell;
        fits = fits && (next == kNoCell || cut_[next] ||
                        std::ranges::count(model.rules.neighbours(map_->cells[cell],
                                                                  grid_.hop(cell, side).direction),
                                           map_->cells[next]) > 0);
      }
      if (!fits) {
        return fmt::format("Cell {} breaks the tiles' own rules.", cell);
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_alone(Cell cell, const Design::Spacing& spacing) const {
    std::set<Cell> near{cell};
    for (int steps = 1; steps < spacing.distance; ++steps) {
      for (const Cell from : std::vector(near.begin(), near.end())) {
        for (int side = 0; side < grid_.sides(); ++side) {
          near.insert(grid_.link(from, side).cell);
        }
      }
      near.erase(kNoCell);
    }
    return std::ranges::count_if(near, [&](Cell other) {
             return !cut_[other] && spacing.entries[map_->cells[other]];
           }) == 1;
  }

  /// Empty unless all of it is in the map.
  [[nodiscard]] std::vector<std::uint32_t> window_at(Cell corner, std::size_t n,
                                                     std::size_t area) const {
    std::vector<Cell> cells{corner};
    for (int side = 0; cells.size() < area; side += 2) {
      for (std::size_t index = 0, end = cells.size() * (n - 1); index < end; ++index) {
        cells.push_back(cells[index] == kNoCell ? kNoCell : box_.link(cells[index], side).cell);
      }
    }
    if (std::ranges::any_of(cells, [&](Cell cell) { return cell == kNoCell || cut_[cell]; })) {
      return {};
    }
    std::ranges::transform(cells, cells.begin(), [&](Cell cell) { return map_->cells[cell]; });
    return cells;
  }

  const TileMap* map_;
  Grid grid_;
  Grid box_;
  std::vector<bool> cut_;
};

}  // namespace

std::optional<std::string> find_fault(const TileModel& model, const TileMap& map,
                                      const Design& design) {
  const Inspector inspector(map, design);
  Fault fault = inspector.find_misfit(model);
  const auto check = [&](const auto& rule) {
    if (!fault && !inspector.holds(rule)) {
      fault = fmt::format("The map breaks {}.", rule.name);
    }
  };
  std::ranges::for_each(design.limits, check);
  std::ranges::for_each(design.counts, check);
  std::ranges::for_each(design.spacings, check);
  std::ranges::for_each(design.paths, check);
  return fault;
}

}  // namespace holm
