#include "island/site.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "tileset/sides.hpp"

namespace holm::island {
namespace {

using Level = Kit::Level;

/// The level of ground on storey `ground`, as seen from a cell on storey `y`.
int level_of(int ground, int y) {
  return std::clamp(ground - y, -1, 1) + static_cast<int>(Level::kWithin);
}

std::array<int, 4> levels_in(const Relief& relief, std::array<int, 3> cell) {
  std::array<int, 4> levels = relief.around(cell[0], cell[2]);
  for (int& level : levels) {
    level = level_of(level, cell[1]);
  }
  return levels;
}

std::size_t misses_of(const Kit::Part& part, const std::array<int, 4>& wanted) {
  std::size_t misses = 0;
  for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
    misses += static_cast<int>(part.levels[corner]) != wanted[corner] ? 1U : 0U;
  }
  return misses;
}

class Following : public Constraint {
 public:
  Following(const Kit& kit, const Relief& relief, Grid grid)
      : kit_(&kit), relief_(&relief), grid_(std::move(grid)) {}

  void weigh(Cell cell, std::span<const Tile> tiles, std::span<double> weights) override {
    // Strong enough to outweigh a wish for stairs where there is no cliff.
    static constexpr std::array kByMisses{1.0, 2e-3, 1e-5, 1e-7, 1e-9};
    const std::array<int, 4> wanted = levels_in(*relief_, grid_.position(cell));
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      weights[i] *= kByMisses[misses_of(kit_->tiles[tiles[i]], wanted)];
    }
  }

 private:
  const Kit* kit_;
  const Relief* relief_;
  Grid grid_;
};

/// Three bits for each corner of a cell, one for each level that it may have: those of the relief
/// there and at the corners beside it. The outermost cells are open sea whatever the relief.
std::uint32_t allowed_levels(const Relief& relief, int x, int y, int z) {
  std::uint32_t bits = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const int east = x + corner % 2;
    const int south = z + corner / 2;
    const bool outer = std::min({east, south, relief.width() - east, relief.depth() - south}) < 2;
    const auto [least, most] =
        std::minmax({relief.at(east, south), relief.at(east - 1, south), relief.at(east + 1, south),
                     relief.at(east, south - 1), relief.at(east, south + 1)});
    for (int level = level_of(least, y); level <= level_of(outer ? Relief::kSea : most, y);
         ++level) {
      bits |= 1U << static_cast<unsigned>(3 * corner + level);
    }
  }
  return bits;
}

constexpr std::uint32_t kAllBelow = 0b001'001'001'001;

/// Where a cell is, as far as that decides what may lie in it.
enum class Zone : std::uint8_t { kLowest, kUpper, kSkyAtEdge };

Zone zone_of(const Relief& relief, int x, int y, int z) {
  if (y == 0) {
    return Zone::kLowest;
  }
  return std::min({x, z, relief.width() - 1 - x, relief.depth() - 1 - z}) == 0 ? Zone::kSkyAtEdge
                                                                               : Zone::kUpper;
}

bool is_sky(const Kit::Part& part) {
  return std::ranges::all_of(std::span(part.sockets).first(4),
                             [](std::uint32_t socket) { return socket == Kit::kAir; });
}

std::uint32_t level_bits(const Kit::Part& part) {
  std::uint32_t bits = 0;
  for (std::size_t corner = 0; corner < part.levels.size(); ++corner) {
    bits |= 1U << (3 * corner + static_cast<std::size_t>(part.levels[corner]));
  }
  return bits;
}

/// For each zone, the tiles that may lie there, with their levels.
auto usable_tiles(const Stock& stock, std::string_view theme) {
  std::array<std::vector<std::pair<Tile, std::uint32_t>>, 3> usable;
  for (Tile tile = 0; tile < stock.kit->tiles.size(); ++tile) {
    if (!in_theme(stock.kit->module_of(tile), theme) || stock.model.rules.weights[tile] == 0 ||
        (stock.plots_are_tagged && std::ranges::binary_search(stock.plots, tile))) {
      continue;
    }
    const Kit::Part& part = stock.kit->tiles[tile];
    for (const Zone zone : {Zone::kLowest, Zone::kUpper, Zone::kSkyAtEdge}) {
      // No bridge or wall may run off the map.
      if (stock.may_lie(tile, zone == Zone::kLowest) &&
          (zone != Zone::kSkyAtEdge || is_sky(part))) {
        usable[static_cast<std::size_t>(zone)].emplace_back(tile, level_bits(part));
      }
    }
  }
  return usable;
}

}  // namespace

std::optional<std::vector<Cell>> place_plots(const Relief& relief, const Grid& grid, int houses,
                                             bool has_stairs, Random& random) {
  constexpr int kFarEnough = 7;
  std::vector<std::array<int, 3>> flats;
  for (int cell = 0; cell < relief.width() * relief.depth(); ++cell) {
    const int x = cell % relief.width();
    const int z = cell / relief.width();
    const int storey = relief.at(x, z);
    if (storey != Relief::kSea && (has_stairs || storey == 0) &&
        std::ranges::count(relief.around(x, z), storey) == 4) {
      flats.push_back({x, storey, z});
    }
  }
  std::vector<int> gaps(flats.size(), kFarEnough);
  std::vector<Cell> plots;
  while (std::cmp_less(plots.size(), houses)) {
    std::size_t best = 0;
    double best_score = 0;
    for (std::size_t i = 0; i < flats.size(); ++i) {
      const double score =
          gaps[i] + (plots.empty() ? 4.0 : 1.2) * flats[i][1] + 3 * random.fraction();
      if (gaps[i] >= 2 && score > best_score) {
        best = i;
        best_score = score;
      }
    }
    if (best_score == 0) {
      return std::nullopt;
    }
    const auto [x, y, z] = flats[best];
    plots.push_back(grid.cell_at(x, y, z));
    for (std::size_t i = 0; i < flats.size(); ++i) {
      gaps[i] = std::min(gaps[i], std::max(std::abs(flats[i][0] - x), std::abs(flats[i][2] - z)));
    }
  }
  return plots;
}

Problem problem_for(const Stock& stock, const Relief& relief, const Grid& grid,
                    std::span<const Cell> plots, std::string_view theme) {
  std::map<std::pair<Zone, std::uint32_t>, std::vector<Cell>> alike;
  for (Cell cell = 0; cell < grid.cells(); ++cell) {
    if (const auto [x, y, z] = grid.position(cell); std::ranges::count(plots, cell) == 0) {
      alike[{zone_of(relief, x, y, z), allowed_levels(relief, x, y, z)}].push_back(cell);
    }
  }
  const auto usable = usable_tiles(stock, theme);
  Problem problem{grid, stock.rules, border_pins(grid, stock.model.borders)};
  for (auto& [kind, cells] : alike) {
    Pin& pin = problem.pins.emplace_back(Pin{std::move(cells), {}});
    for (const auto& [tile, levels] : usable[static_cast<std::size_t>(kind.first)]) {
      if ((levels & ~kind.second) == 0) {
        pin.tiles.push_back(tile);
      }
    }
    // Sea rocks belong near the shore, so the open sea has only its commonest tile.
    if (kind == std::pair(Zone::kLowest, kAllBelow) && !pin.tiles.empty()) {
      pin.tiles = {std::ranges::max(pin.tiles, {},
                                    [&](Tile tile) { return stock.model.rules.weights[tile]; })};
    }
  }
  Pin& pin = problem.pins.emplace_back(Pin{{plots.begin(), plots.end()}, stock.plots});
  std::erase_if(pin.tiles, [&](Tile tile) { return !in_theme(stock.kit->module_of(tile), theme); });
  return problem;
}

void place_landmark(const Stock& stock, const Relief& relief, std::string_view theme,
                    Solver& solver, Random& random) {
  constexpr std::size_t kTries = 4;
  const Kit& kit = *stock.kit;
  const auto is_landmark = [&](const Kit::Module& module) {
    return !theme.empty() && module.theme == theme && module.cells.size() > 1;
  };
  if (std::ranges::none_of(kit.modules, is_landmark)) {
    return;
  }
  std::vector<std::tuple<double, Cell, Tile>> places;
  for (Cell cell = 0; cell < solver.grid().cells(); ++cell) {
    for (const Tile tile : solver.candidates(cell)) {
      if (!kit.tiles[tile].leads || !is_landmark(kit.module_of(tile))) {
        continue;
      }
      // A module's parts follow the one that leads them. Higher places are the finer ones.
      const auto [x, y, z] = solver.grid().position(cell);
      const CellOffset lead = kit.tiles[tile].offset;
      double cost = 2 * random.fraction() - std::min(y, 1);
      for (const Kit::Part& part :
           std::span(kit.tiles).subspan(tile, kit.module_of(tile).cells.size())) {
        const std::array at{x + part.offset[0] - lead[0], y + part.offset[1] - lead[1],
                            z + part.offset[2] - lead[2]};
        cost += static_cast<double>(misses_of(part, levels_in(relief, at)));
      }
      places.emplace_back(cost, cell, tile);
    }
  }
  const auto best = places.begin() + static_cast<std::ptrdiff_t>(std::min(places.size(), kTries));
  std::ranges::partial_sort(places, best);
  for (auto place = places.begin();
       place != best && !solver.choose(std::get<1>(*place), std::get<2>(*place));) {
    ++place;
  }
}

std::unique_ptr<Constraint> following(const Stock& stock, const Relief& relief, const Grid& grid) {
  return std::make_unique<Following>(*stock.kit, relief, grid);
}

}  // namespace holm::island
