// Endless maps, and large maps solved in parts.

#include "holm/endless.hpp"

#include <fmt/format.h>

#include <map>
#include <thread>

#include "support/problems.hpp"
#include "tiles/parts.hpp"

namespace holm::testing {
namespace {

Control on_threads(int threads) { return {nullptr, {}, threads}; }

TileModel coast() { return load_tileset(example("coast/coast.toml")); }

TileModel model_of(Rules rules) {
  TileModel model;
  const auto legend = std::make_shared<Legend>();
  for (Tile tile = 0; tile < rules.tiles(); ++tile) {
    legend->entries.push_back({std::to_string(tile)});
    model.patterns.push_back(tile);
  }
  model.legend = legend;
  model.rules = std::move(rules);
  return model;
}

/// Each tile is followed by the next, on both axes, so every map is stripes of this period.
Rules stripes(Tile period) {
  return rules_from(period, 2, [=](Tile a, Tile b) { return (a + 1) % period == b; });
}

double metric(const TileResult& result, std::string_view name) {
  const auto found = std::ranges::find(result.metrics, name, &Metric::name);
  return found == result.metrics.end() ? -1 : found->value;
}

std::vector<std::uint32_t> crop(const TileMap& map, std::size_t x, std::size_t y,
                                std::size_t side) {
  std::vector<std::uint32_t> cells;
  for (std::size_t row = y; row < y + side; ++row) {
    std::ranges::copy(map.row(0, row).subspan(x, side), std::back_inserter(cells));
  }
  return cells;
}

TEST(Endless, StreamedChunksAreThoseOfOneValidWindow) {
  const TileModel model = coast();
  const TileMap whole = EndlessGenerator(model, map_of({160})).map(5).window({-80, -80}).map;
  ASSERT_EQ(find_fault(model, whole), std::nullopt);
  for (const int workers : {0, 3}) {
    Streamer streamer(EndlessGenerator(model, map_of({20})).map(5).source(2, 100), {workers});
    std::map<ChunkKey, std::vector<std::uint32_t>> held;
    for (bool settled = false; !settled; settled = streamer.settled()) {
      for (const StreamEvent& event : streamer.poll(std::vector<Spot>{{0, 0}})) {
        held[event.chunk] = std::any_cast<const TileMap&>(event.content).cells;
      }
      std::this_thread::yield();
    }
    EXPECT_TRUE(held.contains({0, 0}) && held.contains({-3, 0}) && held.contains({1, -2}));
    for (const auto& [key, cells] : held) {
      EXPECT_EQ(cells, crop(whole, 20 * static_cast<std::size_t>(key.x + 4),
                            20 * static_cast<std::size_t>(key.z + 4), 20));
    }
  }
}

TEST(Endless, ForgettingBlocksChangesNothing) {
  const EndlessMap map = EndlessGenerator(model_of(anything_goes(2)), map_of({700})).map(1);
  const TileResult first = map.window({});
  for (std::int64_t step = 1; step <= 5; ++step) {
    EXPECT_NE(hash(map.window({700 * step, 0}).map), hash(first.map));
  }
  const TileResult again = map.window({});
  EXPECT_EQ(hash(again.map), hash(first.map));
  EXPECT_EQ(metric(again, "revisions"), metric(first, "revisions"));
}

TEST(Endless, RulesWithAPeriodOfTheirOwnGetABackdropThatFits) {
  for (const Tile period : {2U, 7U, 13U, 41U}) {
    const TileModel model = model_of(stripes(period));
    const EndlessGenerator generator(model, map_of({90}));
    EXPECT_EQ(find_fault(model, generator.map(1).window({-45, -45}).map), std::nullopt) << period;
    EXPECT_EQ(generator.repetition(), 1);
  }
}

TEST(Endless, OnlyAProofMakesItImpossible) {
  const auto map_of_rules = [](Rules rules) {
    return EndlessGenerator(model_of(std::move(rules)), map_of({4})).map(1);
  };
  EXPECT_EQ(map_of_rules(stripes(67)).window({}).status, Status::kGaveUp);
  const EndlessMap ramp = map_of_rules(rules_from(9, 2, [](Tile a, Tile b) { return a + 1 == b; }));
  EXPECT_EQ(ramp.window({}).status, Status::kImpossible);
  EXPECT_TRUE(fails_with("cannot go on without end", [&] { return ramp.source(1, 10); }));
}

TEST(Endless, ACancelledWindowLeavesTheMapAsItWas) {
  const EndlessGenerator generator(coast(), map_of({300}));
  const EndlessMap map = generator.map(2);
  std::atomic<bool> cancel = false;
  const TileResult stopped = map.window({}, {&cancel, [&](double) { cancel = true; }, 1});
  EXPECT_EQ(stopped.status, Status::kCancelled);
  EXPECT_TRUE(stopped.map.cells.empty());
  EXPECT_EQ(hash(map.window({}).map), hash(generator.map(2).window({}).map));
}

TEST(Endless, BadRequestsAreRefused) {
  const EndlessMap map = EndlessGenerator(coast(), map_of({8, 9})).map(1);
  EXPECT_TRUE(fails_with("must be square", [&] { return map.source(1, 10); }));
  EXPECT_TRUE(fails_with("cells out", [&] { return map.window({0, INT64_MIN}); }));
}

TEST(Parts, PinsHoldAndThreadsChangeNothingInABoxOfCubes) {
  const Rules rules = colouring(6, 3);
  Problem problem{Grid::cube({300, 12, 301}), CompiledRules(rules), {{{}, {5}}}, {5}};
  for (int x = 0; x < 300; ++x) {
    problem.pins[0].cells.push_back(problem.grid.cell_at(x, x % 12, x));
  }
  const std::vector<Tile> tiles =
      solve_in_parts(problem, {}, 1, on_threads(1)).value_or(PartsSolution()).tiles;
  ASSERT_EQ(find_fault(problem.grid, rules, tiles), std::nullopt);
  EXPECT_EQ(std::ranges::count(tiles, 5U), 300);
  EXPECT_TRUE(
      std::ranges::all_of(problem.pins[0].cells, [&](Cell cell) { return tiles[cell] == 5; }));
  EXPECT_TRUE(solve_in_parts(problem, {}, 1, on_threads(5)).value_or(PartsSolution()).tiles ==
              tiles);
}

/// Along a row, a tile may rise by one or fall by any number. So a pin reaches far to its west.
TEST(Parts, APartThatFailsReachesBackIntoEarlierOnes) {
  constexpr Tile kTop = 30;
  Rules rules = anything_goes(kTop + 1);
  rules.relations[0] = Relation::from_pairs(kTop + 1, [](Tile a, Tile b) { return b <= a + 1; });
  const Grid grid = Grid::square(1024, 1024);
  const Problem problem{grid, CompiledRules(rules), {{{grid.cell_at(512 + 10, 300)}, {kTop}}}};
  const PartsSolution found =
      solve_in_parts(problem, {}, 1, on_threads(3)).value_or(PartsSolution());
  ASSERT_EQ(find_fault(grid, rules, found.tiles), std::nullopt);
  EXPECT_GT(found.retries, 0);
  EXPECT_EQ(found.tiles[problem.pins[0].cells[0]], kTop);
}

/// Each column holds one tile, which only the bottom row says.
TEST(Parts, WhereAPartCannotBeSolvedTheWholeMapIs) {
  Rules rules = anything_goes(2);
  rules.relations[1] = Relation::from_pairs(2, [](Tile a, Tile b) { return a == b; });
  TileModel model = model_of(rules);
  model.borders = {{0, 1}, {0, 1}, {1}, {0, 1}};
  const TileResult result = TileGenerator(model).generate(map_of({1024}), 1, on_threads(2));
  EXPECT_EQ(std::ranges::count(result.map.cells, 1U), 1024 * 1024);
  EXPECT_EQ(metric(result, "parts"), -1);
}

TEST(Parts, OtherProblemsAreLeftToTheSolver) {
  const CompiledRules rules(anything_goes(2));
  const auto in_parts = [&](const Grid& grid, const SolverParams& params = {}) {
    return solve_in_parts({grid, rules}, params, 1, {}).has_value();
  };
  EXPECT_TRUE(in_parts(Grid::square(2048, 512)));
  EXPECT_FALSE(in_parts(Grid::square(2047, 512)));
  EXPECT_FALSE(in_parts(Grid::square(4096, 256)));
  EXPECT_FALSE(in_parts(Grid::square(2048, 512, {true, false, false})));
  EXPECT_FALSE(in_parts(Grid::square(2048, 512), {Order::kFewest, 1'000'000'000}));
}

TEST(Parts, CancellingStopsThem) {
  std::atomic<bool> cancel = false;
  const Control control{&cancel, [&](double) { cancel = true; }, 2};
  EXPECT_EQ(TileGenerator(coast()).generate(map_of({1024}), 1, control).status, Status::kCancelled);
}

TEST(Golden, EndlessAndLargeMapsHaveTheKnownHashes) {
  const auto text = [](const TileResult& result) {
    return fmt::format("{:016x}", hash(result.map));
  };
  EXPECT_EQ(
      text(EndlessGenerator(coast(), map_of({70})).map(7).window({-1'000'000, 3'000'000'000})),
      "1a39893a02538a68");
  EXPECT_EQ(text(TileGenerator(coast()).generate(map_of({1024}), 7)), "9bfcdf61ac028aab");
}

}  // namespace
}  // namespace holm::testing
