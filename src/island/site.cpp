#include "island/site.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "tileset/sides.hpp"

namespace holm::island {
namespace {

using Level = Kit::Level;

/// The level of ground on storey `ground`, as seen from a cell on storey `y`.
int level_of(int ground, int y) {
  return std::clamp(ground - y, -1, 1) + static_cast<int>(Level::kWithin);
}

class Following : public Constraint {
 public:
  Following(const Kit& kit, const Relief& relief, Grid grid)
      : kit_(&kit), relief_(&relief), grid_(std::move(grid)) {}

  void weigh(Cell cell, std::span<const Tile> tiles, std::span<double> weights) override {
    // Strong enough to outweigh a wish for stairs where there is no cliff.
    static constexpr std::array kByMisses{1.0, 2e-3, 1e-5, 1e-7, 1e-9};
    const auto [x, y, z] = grid_.position(cell);
    std::array<int, 4> wanted = relief_->around(x, z);
    for (int& level : wanted) {
      level = level_of(level, y);
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      std::size_t misses = 0;
      for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
        misses +=
            static_cast<int>(kit_->tiles[tiles[i]].levels[corner]) != wanted[corner] ? 1U : 0U;
      }
      weights[i] *= kByMisses[misses];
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

std::uint32_t level_bits(const Kit::Part& part) {
  std::uint32_t bits = 0;
  for (std::size_t corner = 0; corner < part.levels.size(); ++corner) {
    bits |= 1U << (3 * corner + static_cast<std::size_t>(part.levels[corner]));
  }
  return bits;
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
  const Kit& kit = *stock.kit;
  const auto in_theme = [&](Tile tile) {
    return kit.module_of(tile).theme.empty() || kit.module_of(tile).theme == theme;
  };
  // The usable tiles and their levels, for the upper layers and for the lowest.
  std::array<std::vector<std::pair<Tile, std::uint32_t>>, 2> usable;
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    const bool wanted = in_theme(tile) && stock.model.rules.weights[tile] > 0 &&
                        !(stock.plots_are_tagged && std::ranges::binary_search(stock.plots, tile));
    for (const bool lowest : {false, true}) {
      if (wanted && stock.may_lie(tile, lowest)) {
        usable[lowest ? 1 : 0].emplace_back(tile, level_bits(kit.tiles[tile]));
      }
    }
  }
  std::map<std::pair<bool, std::uint32_t>, std::vector<Cell>> alike;
  for (Cell cell = 0; cell < grid.cells(); ++cell) {
    if (const auto [x, y, z] = grid.position(cell); std::ranges::count(plots, cell) == 0) {
      alike[{y == 0, allowed_levels(relief, x, y, z)}].push_back(cell);
    }
  }
  Problem problem{grid, stock.rules, border_pins(grid, stock.model.borders)};
  for (auto& [kind, cells] : alike) {
    Pin& pin = problem.pins.emplace_back(Pin{std::move(cells), {}});
    for (const auto& [tile, levels] : usable[kind.first ? 1 : 0]) {
      if ((levels & ~kind.second) == 0) {
        pin.tiles.push_back(tile);
      }
    }
    // Sea rocks belong near the shore, so the open sea has only its commonest tile.
    if (kind.first && kind.second == kAllBelow && !pin.tiles.empty()) {
      pin.tiles = {std::ranges::max(pin.tiles, {},
                                    [&](Tile tile) { return stock.model.rules.weights[tile]; })};
    }
  }
  Pin& pin = problem.pins.emplace_back(Pin{{plots.begin(), plots.end()}, stock.plots});
  std::erase_if(pin.tiles, std::not_fn(in_theme));
  return problem;
}

std::unique_ptr<Constraint> following(const Stock& stock, const Relief& relief, const Grid& grid) {
  return std::make_unique<Following>(*stock.kit, relief, grid);
}

}  // namespace holm::island
