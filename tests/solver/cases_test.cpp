// Faults that users have met in other solvers.

#include <algorithm>
#include <set>

#include "support/problems.hpp"

namespace holm::testing {
namespace {

double share_of(std::span<const Tile> tiles, Tile tile) {
  return static_cast<double>(std::ranges::count(tiles, tile)) / static_cast<double>(tiles.size());
}

/// Heights from 0 to `levels - 1`, of which neighbours differ by at most one.
Rules slopes(Tile levels, std::size_t joints = 2) {
  return rules_from(levels, joints,
                    [](Tile a, Tile b) { return std::max(a, b) - std::min(a, b) <= 1; });
}

TEST(Cases, ATileWithNoNeighbourOnOneSideLiesOnlyOnThatBorder) {
  Rules rules = anything_goes(2);
  rules.relations[0] = Relation::from_pairs(2, [](Tile left, Tile) { return left == 0; });
  std::set<Cell> columns;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (Cell cell = 0; const Tile tile : solved(Grid::square(7, 5), rules, seed)) {
      if (tile == 1) {
        columns.insert(cell % 7);
      }
      ++cell;
    }
    EXPECT_EQ(share_of(solved(Grid::square(7, 5, kTorus), rules, seed), 1), 0);
  }
  EXPECT_EQ(columns, std::set<Cell>{6});
}

TEST(Cases, NoPairAppearsThatTheRulesDoNotGive) {
  const std::set<std::pair<Tile, Tile>> given{{0, 0}, {0, 1}, {1, 2}, {2, 0}};
  const Problem problem{
      Grid::square(4, 4),
      CompiledRules(rules_from(3, 2, [&](Tile a, Tile b) { return given.contains({a, b}); }))};
  std::set<std::pair<Tile, Tile>> seen;
  for (std::uint64_t seed = 0; seed < 10'000; ++seed) {
    Solver solver(problem, {}, seed);
    solver.run();
    const std::vector<Tile> tiles = solver.tiles();
    for (std::size_t cell = 0; cell < 12; ++cell) {
      seen.emplace(tiles[cell], tiles[cell + 4]);
      seen.emplace(tiles[cell / 3 * 4 + cell % 3], tiles[cell / 3 * 4 + cell % 3 + 1]);
    }
  }
  EXPECT_EQ(seen, given);
}

TEST(Cases, EverySeedOfAHardMapEndsWithinItsBudget) {
  // Two colourings that grow towards each other often cannot be joined.
  const Rules rules = colouring(3);
  std::uint64_t repairs = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Solver solver({Grid::square(40, 40, kTorus), CompiledRules(rules)}, {}, seed);
    finish(solver, rules);
    repairs += solver.stats().repairs;
  }
  EXPECT_GT(repairs, 0U);
}

TEST(Cases, ASpentBudgetGivesUpAndNamesACell) {
  // Dominoes cannot cover an odd number of cells, which no local search can see.
  const std::array<std::uint32_t, 4> first_half{1, 0, 0, 0};
  const std::array<std::uint32_t, 4> second_half{0, 1, 0, 0};
  const std::array<std::uint32_t, 4> upper_half{0, 0, 1, 0};
  const std::array<std::uint32_t, 4> lower_half{0, 0, 0, 1};
  const Rules dominoes{{1, 1, 1, 1},
                       {Relation::from_sockets(first_half, second_half),
                        Relation::from_sockets(upper_half, lower_half)}};
  for (const std::uint64_t budget : {1U, 200'000U}) {
    Solver solver({Grid::square(41, 41, kTorus), CompiledRules(dominoes)}, {.budget = budget}, 1);
    EXPECT_EQ(solver.run(), Status::kGaveUp);
    EXPECT_LT(solver.stats().revisions, budget + 20'000);
    const Conflict conflict = solver.conflict().value_or(Conflict{});
    EXPECT_LT(conflict.cell, 41U * 41);
    EXPECT_FALSE(conflict.tiles.empty());
  }
}

TEST(Cases, AnOddChessboardThatWrapsIsImpossible) {
  Solver solver({Grid::square(47, 47, kTorus), CompiledRules(colouring(2))}, {}, 1);
  ASSERT_EQ(solver.run(), Status::kImpossible);
  const Conflict conflict = solver.conflict().value_or(Conflict{});
  EXPECT_EQ(conflict.tiles.size(), 1U);
  EXPECT_EQ(conflict.tiles, conflict.neighbour_tiles);
  EXPECT_TRUE(fails_with("impossible", [&] { return solver.tiles(); }));
}

TEST(Cases, HundredsOfPatternsFinishALargeMap) {
  const TileGenerator generator(learn(load_sample(example("samples/lagoon.png"))));
  ASSERT_GT(generator.model().rules.tiles(), 566U);
  const TileResult result = generator.generate(map_of({256}, true), 1);
  EXPECT_EQ(find_fault(generator.model(), result.map), std::nullopt);
}

TEST(Cases, ThousandsOfTilesRunOrAreRefusedAtOnce) {
  Random random(1);
  const Rules rules = wang_rules(random, 8000, 2, 30);
  solved(Grid::square(40, 40), rules, 1);
  EXPECT_TRUE(fails_with("need about 33", [&] {
    return Solver({Grid::square(4096, 4096), CompiledRules(rules)}, {}, 1);
  }));
}

TEST(Cases, ATileOfWeightZeroAppearsOnlyWherePinnedOrForced) {
  Rules rules = slopes(3);
  rules.weights = {1, 0, 0};
  Problem problem{Grid::square(9, 9), CompiledRules(rules)};
  problem.pins = {{{40}, {2}}};
  Solver solver(problem, {}, 1);
  std::vector<Tile> expected(81, 0);
  expected[40] = 2;
  expected[31] = expected[39] = expected[41] = expected[49] = 1;
  EXPECT_EQ(finish(solver, rules), expected);

  // Choosing 0 in one place and 2 in another would force a 1 between them.
  rules.weights = {1, 0, 1};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(share_of(solved(Grid::square(40, 40), rules, seed), 1), 0);
  }
  rules.weights = {0, 0, 0};
  EXPECT_GT(share_of(solved(Grid::square(40, 40), rules, 1), 1), 0.2);
}

TEST(Cases, AvoidingTilesOfWeightZeroTakesLinearWork) {
  // Tiles 0 and 1 alternate, which an odd torus forbids; but that shows only from far away.
  Rules rules = rules_from(3, 2, [](Tile a, Tile b) { return a + b == 1 || a + b == 4; });
  rules.weights = {1, 0, 0};
  Solver solver({Grid::square(129, 129, kTorus), CompiledRules(rules)}, {}, 1);
  EXPECT_EQ(share_of(finish(solver, rules), 2), 1);
  EXPECT_LT(solver.stats().revisions, 200U * 129 * 129);
}

TEST(Cases, OnlyTheRatiosOfWeightsMatter) {
  for (const Order order : {Order::kFewest, Order::kEntropy, Order::kRows}) {
    Rules rules = anything_goes(6);
    std::set<std::vector<Tile>> maps;
    for (const double scale : {1.0, 1000.0, 0.001, 1e300, 1e-300}) {
      rules.weights = {scale, 2 * scale, 3 * scale, 4 * scale, 0, 10 * scale};
      maps.insert(solved(Grid::square(100, 100), rules, 1, {.order = order}));
    }
    ASSERT_EQ(maps.size(), 1U);
    for (Tile tile = 0; const double share : {0.05, 0.1, 0.15, 0.2, 0.0, 0.5}) {
      EXPECT_NEAR(share_of(*maps.begin(), tile++), share, 0.015);
    }
  }
}

TEST(Cases, TiesBetweenCellsAreBrokenAtRandom) {
  for (const Order order : {Order::kFewest, Order::kEntropy}) {
    std::set<Cell> first_cells;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      Solver solver({Grid::square(4, 4), CompiledRules(anything_goes(3))}, {.order = order}, seed);
      solver.watch([&](const Event& event) { first_cells.insert(event.cells.front()); });
      solver.step();
    }
    EXPECT_EQ(first_cells.size(), 16U);
  }
}

TEST(Cases, UnequalAxesWorkInEveryOrder) {
  // Each axis counts with its own period, so no axis can pass for another.
  const std::array<Tile, 3> periods{5, 2, 3};
  Rules rules{std::vector<double>(30, 1), {}};
  for (const Tile period : periods) {
    rules.relations.push_back(Relation::from_pairs(30, [&](Tile a, Tile b) {
      return std::ranges::all_of(
          periods, [&](Tile other) { return b % other == (other == period ? a + 1 : a) % other; });
    }));
  }
  std::array lengths{5, 7, 10};
  do {
    for (const Order order : {Order::kFewest, Order::kEntropy, Order::kRows}) {
      const Grid grid = Grid::cube({lengths[0], lengths[1], lengths[2]});
      const std::vector<Tile> tiles = solved(grid, rules, 1, {.order = order});
      for (std::size_t axis = 0; axis < 3; ++axis) {
        EXPECT_EQ(tiles.back() % periods[axis],
                  (tiles.front() + static_cast<Tile>(lengths[axis]) - 1) % periods[axis]);
      }
      solved(grid, slopes(4, 3), 1, {.order = order});
    }
  } while (std::ranges::next_permutation(lengths).found);
}

TEST(Cases, GroundIsTheBottomRowAndNoOtherWhetherOrNotTheMapWraps) {
  const Sample sample =
      text_sample({"........", "........", "........", "..|.....", "..|..|..", "########"});
  for (const int variant : {0, 1, 2}) {
    // Without wrapping, the last new pattern is plain ground only if the sample ends in some.
    const Sample open = text_sample({"......", "......", "......", "......", "######"});
    const bool periodic_input = variant != 2;
    const TileGenerator generator(
        learn(periodic_input ? sample : open, {3, 1, periodic_input, true}));
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const TileMap map = generator.generate(map_of({20, 40}, variant == 0), seed).map;
      ASSERT_EQ(find_fault(generator.model(), map), std::nullopt);
      for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
        ASSERT_EQ(map.legend->label(map.cells[cell]) == "#", cell / 20 == 39)
            << variant << " " << cell;
      }
    }
  }
}

TEST(Cases, BadRulesAreRefused) {
  Rules rules = anything_goes(2);
  EXPECT_TRUE(fails_with(
      "3 joints", [&] { return Solver({Grid::cube({2, 2, 2}), CompiledRules(rules)}, {}, 1); }));
  EXPECT_TRUE(fails_with("no cell 4", [&] {
    return Solver({Grid::square(2, 2), CompiledRules(rules), {{{4}, {0}}}}, {}, 1);
  }));
  rules.weights[1] = -1;
  EXPECT_TRUE(fails_with("Tile 1", [&] { return CompiledRules(rules); }));
  EXPECT_TRUE(fails_with("0 tiles", [] { return CompiledRules(Rules{}); }));
}

TEST(Verify, FindsAWrongPairAndAnUnknownWindow) {
  const std::vector<Tile> tiles{0, 1, 0};
  EXPECT_EQ(find_fault(Grid::square(3, 1), colouring(2), tiles), std::nullopt);
  EXPECT_NE(find_fault(Grid::square(3, 1, {true}), colouring(2), tiles), std::nullopt);

  const TileGenerator generator(learn(text_sample({"#.", ".#"})));
  TileMap map = generator.generate(map_of({8}), 1).map;
  EXPECT_EQ(find_fault(generator.model(), map), std::nullopt);
  map.cells.back() ^= 1U;
  EXPECT_EQ(find_fault(generator.model(), map), "The window at (5, 5) is not in the sample.");
}

}  // namespace
}  // namespace holm::testing
