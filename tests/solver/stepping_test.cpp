#include <algorithm>
#include <map>

#include "support/problems.hpp"

namespace holm::testing {
namespace {

const Rules& hard_rules() {
  static const Rules rules = colouring(3);
  return rules;
}

Problem hard_problem() { return {Grid::square(48, 48, kTorus), CompiledRules(hard_rules())}; }

TEST(Stepping, GivesTheSameMapAsRunningAndReportsEveryEvent) {
  for (const Order order : {Order::kFewest, Order::kEntropy, Order::kRows}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      Solver whole(hard_problem(), {.order = order}, seed);
      Solver stepped(hard_problem(), {.order = order}, seed);
      Solver watched(hard_problem(), {.order = order}, seed);
      for (std::uint64_t steps = 1; stepped.step() == Status::kRunning; ++steps) {
        ASSERT_EQ(stepped.stats().choices, steps);
      }
      std::map<Event::Kind, std::uint64_t> events;
      watched.watch([&](const Event& event) { ++events[event.kind]; });
      const std::vector<Tile> tiles = finish(whole, hard_rules());
      EXPECT_EQ(stepped.tiles(), tiles);
      EXPECT_EQ(finish(watched, hard_rules()), tiles);
      const SolverStats stats = whole.stats();
      EXPECT_EQ(events[Event::Kind::kChoice], stats.choices);
      EXPECT_EQ(events[Event::Kind::kBacktrack], stats.backtracks);
      EXPECT_EQ(events[Event::Kind::kRestart], stats.restarts);
      EXPECT_EQ(events[Event::Kind::kRepair] > 0, stats.repairs > 0);
    }
  }
}

TEST(Stepping, EachOrderPicksTheCellThatItNames) {
  Rules rules = anything_goes(5);
  rules.weights = {1, 1, 1000, 1, 1};
  // Cell 5 has two even candidates; cell 9 has three, of which one is nearly certain.
  const Problem problem{Grid::square(4, 4),
                        CompiledRules(rules),
                        {{{5}, {0, 1}}, {{9}, {2, 3, 4}}, {{0}, {0, 1, 3, 4}}}};
  for (const auto& [order, expected] :
       std::map<Order, Cell>{{Order::kFewest, 5}, {Order::kEntropy, 9}, {Order::kRows, 0}}) {
    Solver solver(problem, {.order = order}, 1);
    solver.step();
    EXPECT_EQ(solver.candidates(expected).size(), 1U);
  }
}

TEST(Stepping, ANeighbourThatDidNotChangeKeepsItsEntropy) {
  const Problem problem{Grid::square(9, 1), CompiledRules(anything_goes(8)), {{{0, 8}, {0, 1}}}};
  Solver solver(problem, {.order = Order::kEntropy}, 1);
  solver.step(2);
  EXPECT_EQ(solver.candidates(0).size() + solver.candidates(8).size(), 2U);
}

TEST(Stepping, AnObserverThatThrowsDoesNotSpoilTheMap) {
  Solver solver(hard_problem(), {}, 1);
  solver.watch([](const Event& event) {
    if (event.kind == Event::Kind::kChoice) {
      throw Error("stop");
    }
  });
  while (fails_with("stop", [&] { return solver.run(); })) {
  }
  EXPECT_EQ(solver.tiles(), solved(hard_problem().grid, hard_rules(), 1));
}

TEST(Stepping, ACancelledRunResumesToTheSameMap) {
  std::atomic<bool> cancel = false;
  Solver solver(hard_problem(), {}, 3);
  const Control control{&cancel, [&](double share) { cancel = share > 0.5; }};
  EXPECT_EQ(solver.run(control), Status::kCancelled);
  EXPECT_EQ(finish(solver, hard_rules()), solved(hard_problem().grid, hard_rules(), 3));
}

TEST(Stepping, ChoicesAndBansHoldThroughRepairs) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Rules rules = seed % 2 == 0 ? colouring(3) : wang_rules(random, 40 + random.below(600), 2, 3);
    rules.weights[0] = seed % 6 == 1 ? 0 : 1;
    const Grid grid = Grid::square(30, 30, {seed % 3 == 0});
    Solver solver({grid, CompiledRules(rules)}, {.order = static_cast<Order>(seed / 2 % 3)}, seed);
    std::map<Cell, std::pair<Tile, bool>> demands;
    for (int demand = 0; demand < 12; ++demand) {
      solver.step(random.below(300));
      const Cell cell = grid.cell_at(static_cast<int>(5 * random.below(6)),
                                     static_cast<int>(5 * random.below(6)));
      const Tile tile = random.below(rules.tiles());
      const bool wanted = random.below(2) == 0;
      if (wanted ? solver.choose(cell, tile) : solver.ban(cell, tile)) {
        demands[cell] = {tile, wanted};
      }
    }
    const std::vector<Tile> tiles = finish(solver, rules);
    ASSERT_GT(demands.size(), 4U);
    for (const auto& [cell, demand] : demands) {
      EXPECT_EQ(tiles[cell] == demand.first, demand.second) << seed;
    }
  }
}

TEST(Stepping, AChoiceInAFinishedMapChangesOnlyItsSurroundings) {
  const Rules rules = colouring(5);
  Solver solver({Grid::square(40, 40), CompiledRules(rules)}, {}, 1);
  const std::vector<Tile> before = finish(solver, rules);
  ASSERT_TRUE(solver.choose(820, before[821]));
  const std::vector<Tile> after = finish(solver, rules);
  EXPECT_EQ(after[820], before[821]);
  int changed = 0;
  for (std::size_t cell = 0; cell < after.size(); ++cell) {
    changed += after[cell] != before[cell] ? 1 : 0;
  }
  EXPECT_LE(changed, 13);
}

TEST(Stepping, ARefusedChoiceChangesNothing) {
  const Rules rules = colouring(2);
  Solver solver({Grid::square(6, 6), CompiledRules(rules)}, {}, 1);
  ASSERT_TRUE(solver.choose(0, 1));
  EXPECT_FALSE(solver.choose(35, 0));
  EXPECT_FALSE(solver.ban(0, 1));
  EXPECT_EQ(finish(solver, rules)[35], 1U);
}

}  // namespace
}  // namespace holm::testing
