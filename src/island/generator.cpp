#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "island/finish.hpp"
#include "island/site.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace island {
namespace {

constexpr int kUsualSide = 16;
constexpr int kShortestSide = 8;
constexpr int kLongestSide = 128;
constexpr int kMostStoreys = 12;
constexpr int kRevisionsPerCell = 5;

/// The keys of an island's random streams. Each attempt has one of its own, from `kFirstAttempt`
/// on.
enum Stream : std::uint8_t { kCharacter, kDressing, kFirstAttempt };

/// Each house needs a few cells of flat ground.
int side_for(int houses) { return 7 + static_cast<int>(3.4 * std::sqrt(houses)); }

/// Width, storeys (0 if the seed picks them) and depth.
Size size_of(const IslandParams& params) {
  if (params.size.width == 0) {
    const int side = std::max(kUsualSide, side_for(params.houses));
    return {side, 0, side};
  }
  if (params.size.depth == 0) {
    return {params.size.width, 0, params.size.height == 0 ? params.size.width : params.size.height};
  }
  return params.size;
}

Constraints constraints_for(const Stock& stock, const Relief& relief, const Grid& grid,
                            const std::vector<Cell>& plots, const IslandParams& params,
                            std::string_view theme) {
  Constraints constraints;
  constraints.push_back(following(stock, relief, grid));
  if (params.walk) {
    constraints.push_back(
        connected(grid, {stock.passages, plots, static_cast<std::size_t>(params.landings)}));
  }
  std::vector<Tile> themed;
  for (Tile tile = 0; !theme.empty() && tile < stock.kit->tiles.size(); ++tile) {
    if (stock.kit->tiles[tile].leads && stock.kit->module_of(tile).theme == theme) {
      themed.push_back(tile);
    }
  }
  if (!themed.empty()) {
    constraints.push_back(count_between(grid, themed, 1, grid.cells()));
  }
  return constraints;
}

/// Why attempts have failed, for the explanation.
struct Failures {
  int no_room = 0;
  int no_fit = 0;
  int no_walk = 0;
};

std::string explain(const Failures& failures, const IslandParams& params) {
  std::string advice = fmt::format("Try --size {} or more, fewer storeys, or fewer --houses.",
                                   std::max(side_for(params.houses), size_of(params).width + 2));
  if (failures.no_fit > std::max(failures.no_room, failures.no_walk)) {
    advice =
        "An island needs sea, flat ground, and straight, convex and concave shores, all in four "
        "turns and with weights above 0; holm check says what fits what.";
  } else if (failures.no_walk > failures.no_room) {
    advice =
        "Try fewer --landings or storeys; holm check says which modules are stairs and landings.";
  }
  return fmt::format(
      "No island came of {} attempts: {} had no room for {}, in {} the kit's modules did "
      "not fit the shape, and in {} no walk joined the houses and {}. {}",
      params.attempts, failures.no_room, counted(static_cast<std::size_t>(params.houses), "house"),
      failures.no_fit, failures.no_walk,
      counted(static_cast<std::size_t>(params.landings), "landing"), advice);
}

int storeys_of(const Kit& kit, const Grid& grid, std::span<const Tile> tiles) {
  int storeys = 0;
  for (Cell cell = 0; cell < grid.cells(); ++cell) {
    if (std::ranges::count(kit.tiles[tiles[cell]].levels, Kit::Level::kWithin) > 0) {
      storeys = std::max(storeys, grid.position(cell)[1] + 1);
    }
  }
  return storeys;
}

std::vector<Metric> metrics_of(const Island& island, const Grid& grid) {
  const Kit& kit = *island.map.legend->kit;
  double land = 0;
  for (const Tile tile : island.map.cells) {
    land +=
        static_cast<double>(std::ranges::count(kit.tiles[tile].levels, Kit::Level::kWithin)) / 4;
  }
  return {{"houses", static_cast<double>(island.walk.houses.size())},
          {"landings", static_cast<double>(island.walk.landings.size())},
          {"storeys", static_cast<double>(storeys_of(kit, grid, island.map.cells))},
          {"land_cells", land},
          {"walk_nodes", static_cast<double>(island.walk.nodes.size())}};
}

}  // namespace
}  // namespace island

Params describe(IslandParams& params) {
  return {
      {"size", &params.size,
       "The sea's width and depth, or width, storeys and depth. Without it, 16 or what the houses "
       "need; without storeys, the seed picks 2 to 5.",
       "cells"},
      {"houses", &params.houses, "How many houses the island has.", "", 1, 400},
      {"landings", &params.landings,
       "The least number of cells of beach from which one can walk to the houses.", "", 0, 400},
      {"theme", &params.theme, "One of the kit's themes. Without it, the seed picks one."},
      {"walk", &params.walk, "Require the landings, and a walk from each to every house."},
      {"attempts", &params.attempts, "Give up after trying this many shapes.", "", 1, 100'000},
  };
}

IslandGenerator::IslandGenerator(TileModel model)
    : stock_(std::make_shared<const island::Stock>(std::move(model))) {}

const TileModel& IslandGenerator::model() const { return stock_->model; }

void IslandGenerator::check(const IslandParams& params) const {
  check_params(params);
  const Size size = island::size_of(params);
  if (std::min(size.width, size.depth) < island::kShortestSide ||
      std::max(size.width, size.depth) > island::kLongestSide ||
      size.height > island::kMostStoreys) {
    fail("An island has sides of {} to {} cells and up to {} storeys, not {}.",
         island::kShortestSide, island::kLongestSide, island::kMostStoreys, to_string(params.size));
  }
  const std::vector<std::string_view> themes(stock_->themes.begin(), stock_->themes.end());
  if (!params.theme.empty() && std::ranges::count(themes, params.theme) == 0) {
    fail("The kit has no theme \"{}\". {}", params.theme, suggest(params.theme, themes));
  }
  if (params.walk && params.landings > 0 && !stock_->has_landings) {
    fail(
        "This kit lacks a beach: ground that can be walked down to the water, by --slope, --climb "
        "and --radius. Add one, or pass --landings 0.");
  }
  if (size.height > 1 && !stock_->has_cliffs) {
    fail("This kit lacks cliffs, so it cannot make {} storeys.", size.height);
  }
}

Island IslandGenerator::generate(const IslandParams& params, std::uint64_t seed,
                                 const Control& control, const Observer& observer) const {
  using namespace island;
  check(params);
  const Stock& stock = *stock_;
  Island result;
  Random character(seed, kCharacter);
  const std::uint32_t theme = character.below(static_cast<std::uint32_t>(stock.themes.size()));
  result.theme = params.theme.empty() && !stock.themes.empty() ? stock.themes[theme] : params.theme;
  const Size size = size_of(params);
  const int picked = stock.has_cliffs ? std::array{2, 3, 3, 3, 4, 4, 4, 5}[character.below(8)] : 1;

  Failures failures;
  for (int attempt = 0; attempt < params.attempts; ++attempt) {
    Random random(seed, kFirstAttempt + static_cast<std::uint64_t>(attempt));
    // Terraces take the room of houses, and each needs stairs.
    const int lowered = failures.no_room / 4 + (failures.no_fit + failures.no_walk) / 2;
    const int storeys = size.height != 0 ? size.height : std::max(1, picked - lowered);
    const Relief relief(size.width, size.depth, storeys, random);
    const Grid grid = Grid::cube({size.width, std::max(relief.highest(), 0) + 1, size.depth});
    const auto plots = place_plots(relief, grid, params.houses, stock.has_stairs, random);
    if (!plots || (size.height != 0 && grid.size().height != size.height)) {
      ++failures.no_room;
      continue;
    }
    // Another shape is likelier to work than a long search in this one. A theme's modules are
    // wanted, but not at the price of having no island.
    const SolverParams effort{.budget = std::uint64_t{kRevisionsPerCell} * grid.cells()};
    const std::string_view wanted_theme =
        attempt < params.attempts / 4 ? std::string_view(result.theme) : "";
    Solver solver(problem_for(stock, relief, grid, *plots, result.theme), effort, random.next(),
                  constraints_for(stock, relief, grid, *plots, params, wanted_theme));
    place_landmark(stock, relief, wanted_theme, solver, random);
    if (observer) {
      observer(solver, *plots);
    }
    result.status = solver.run(control);
    if (result.status == Status::kCancelled) {
      return result;
    }
    if (result.status != Status::kSolved) {
      ++(solver.conflict().value_or(Conflict{}).neighbour == kNoCell && solver.stats().choices > 0
             ? failures.no_walk
             : failures.no_fit);
      continue;
    }
    if (size.height != 0 && storeys_of(*stock.kit, grid, solver.tiles()) != size.height) {
      ++failures.no_room;
      continue;
    }
    result.map = {grid.size(), true, {}, solver.tiles(), stock.model.legend};
    result.walk = walk_graph(result.map, grid, *plots);
    Random dressing(seed, kDressing);
    dress(result, *plots, dressing);
    result.metrics = metrics_of(result, grid);
    result.metrics.insert(result.metrics.end(),
                          {{"attempts", attempt + 1.0},
                           {"revisions", static_cast<double>(solver.stats().revisions)},
                           {"repairs", static_cast<double>(solver.stats().repairs)}});
    return result;
  }
  result.status = Status::kGaveUp;
  result.explanation = explain(failures, params);
  return result;
}

std::uint64_t hash(const Island& island) {
  std::uint64_t result = hash_of(island.theme, hash(island.map));
  for (const Instance& instance : island.scene.instances) {
    // To a millimetre, which also makes the two zeros one.
    const auto fixed = [](float value) {
      return static_cast<std::int64_t>(std::llround(value * 1000.0));
    };
    result =
        hash_of(std::array<std::int64_t, 5>{fixed(instance.position.x), fixed(instance.position.y),
                                            fixed(instance.position.z), instance.orientation,
                                            fixed(instance.scale)},
                hash_of(instance.mesh->name, result));
  }
  return result;
}

}  // namespace holm
