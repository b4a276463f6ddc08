// The solver against independent ones, on random problems.

#include <numeric>

#include "support/plain_solver.hpp"
#include "support/problems.hpp"
#include "support/sat.hpp"

namespace holm::testing {
namespace {

Grid random_box(Random& random, std::uint32_t longest) {
  const auto length = [&](std::uint32_t most) { return static_cast<int>(1 + random.below(most)); };
  const Wrap wrap{random.below(2) == 0, random.below(2) == 0, random.below(2) == 0};
  const Size size{length(longest), length(longest), length(3)};
  return random.below(3) == 0 ? Grid::cube(size, wrap)
                              : Grid::square(size.width, size.height, wrap);
}

Problem random_problem(Random& random, const Grid& grid, const Rules& rules) {
  Problem problem{grid, CompiledRules(rules)};
  for (std::uint32_t pins = random.below(3); pins > 0; --pins) {
    problem.pins.push_back(
        {{random.below(grid.cells())}, {random.below(rules.tiles()), random.below(rules.tiles())}});
  }
  if (random.below(4) == 0) {
    problem.reserved = {random.below(rules.tiles())};
  }
  return problem;
}

/// What the pins and the reserved tiles allow in each cell.
plain::Domains allowed_by(const Problem& problem, Tile tiles) {
  plain::Domains domains;
  for (Cell cell = 0; cell < problem.grid.cells(); ++cell) {
    domains.emplace_back();
    for (Tile tile = 0; tile < tiles; ++tile) {
      bool pinned = false;
      bool allowed = true;
      for (const Pin& pin : problem.pins) {
        if (std::ranges::count(pin.cells, cell) > 0) {
          pinned = true;
          allowed = allowed && std::ranges::count(pin.tiles, tile) > 0;
        }
      }
      domains.back().push_back(pinned ? allowed : std::ranges::count(problem.reserved, tile) == 0);
    }
  }
  return domains;
}

TEST(Oracle, TheStartIsWhatPlainPropagationLeaves) {
  Random random(1);
  int consistent = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Grid grid = random_box(random, 12);
    // Every width of domain, with sockets so few that many tiles have no neighbour.
    const Tile tiles = std::array{
        6U, 20U, 70U, 140U, 300U, 600U, 1600U}[trial < 276 ? random.below(3) : 3 + random.below(4)];
    const Rules rules =
        wang_rules(random, tiles, grid.joints().size(), 2 + tiles / (4 + random.below(6)));
    const Problem problem = random_problem(random, grid, rules);
    plain::Domains expected = allowed_by(problem, tiles);
    std::vector<Cell> all(grid.cells());
    std::iota(all.begin(), all.end(), 0);
    const bool possible =
        std::ranges::none_of(
            expected, [](const auto& domain) { return std::ranges::count(domain, true) == 0; }) &&
        plain::propagate(grid, rules, expected, all);
    const Solver solver(problem, {}, 1);
    ASSERT_EQ(solver.status() != Status::kImpossible, possible) << trial;
    consistent += possible ? 1 : 0;
    for (Cell cell = 0; possible && cell < grid.cells(); ++cell) {
      std::vector<bool> actual(tiles);
      for (const Tile tile : solver.candidates(cell)) {
        actual[tile] = true;
      }
      ASSERT_EQ(actual, expected[cell]) << trial << ", cell " << cell;
    }
  }
  EXPECT_GT(consistent, 60);
}

#ifdef HOLM_HAS_CADICAL

/// Sides joined at random, some with a twist.
Grid random_graph(Random& random) {
  constexpr int kSides = 3;
  std::vector<Link> links(std::size_t{kSides} * (2 + random.below(24)));
  const auto end_of = [](std::uint32_t index, int twist) {
    return Link{index / kSides, static_cast<int>(index % kSides), twist};
  };
  for (std::size_t tries = 0; tries < 2 * links.size(); ++tries) {
    const std::uint32_t a = random.below(static_cast<std::uint32_t>(links.size()));
    const std::uint32_t b = random.below(static_cast<std::uint32_t>(links.size()));
    if (a != b && links[a].cell == kNoCell && links[b].cell == kNoCell) {
      const auto twist = static_cast<int>(random.below(2));
      links[a] = end_of(b, twist);
      links[b] = end_of(a, twist);
    }
  }
  return Grid::from_links(kSides, links);
}

TEST(Oracle, SmallProblemsAgreeWithSat) {
  Random random(2);
  int satisfiable = 0;
  int proved_by_search = 0;
  for (std::uint64_t trial = 0; trial < 6000; ++trial) {
    const Grid grid = trial % 4 == 0 ? random_graph(random) : random_box(random, 6);
    const Tile tiles = 1 + random.below(8);
    Rules rules = random_rules(random, tiles, grid.joints().size(), 25 + random.below(45));
    if (trial % 5 == 0) {
      rules.weights[0] = 0;
    }
    const Problem problem = random_problem(random, grid, rules);
    const plain::Domains allowed = allowed_by(problem, tiles);
    Solver solver(problem, {.order = static_cast<Order>(trial % 3)}, trial);
    if (Sat(grid, rules, allowed).solve()) {
      ++satisfiable;
      for (Cell cell = 0; const Tile tile : finish(solver, rules)) {
        ASSERT_TRUE(allowed[cell++][tile]) << trial;
      }
    } else {
      ASSERT_EQ(to_string(solver.run()), "impossible") << trial;
      ASSERT_LT(solver.conflict().value_or(Conflict{}).cell, grid.cells());
      proved_by_search += solver.stats().choices > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(satisfiable, 600);
  EXPECT_GT(proved_by_search, 100);
}

#else

TEST(Oracle, SmallProblemsAgreeWithSat) { GTEST_SKIP() << "CaDiCaL is not installed"; }

#endif

}  // namespace
}  // namespace holm::testing
