#include "holm/constraints.hpp"

#include "support/problems.hpp"

namespace holm::testing {
namespace {

/// Tile 0 is wall, 1 is floor, and 2 is a bridge whose two ways cross without meeting.
std::shared_ptr<const std::vector<Passage>> maze_passages() {
  const auto exits = [](std::uint8_t second) {
    return std::vector<Exit>{{0, 0, 1}, {1, 0, 1}, {2, second, 1}, {3, second, 1}};
  };
  return std::make_shared<const std::vector<Passage>>(
      std::vector<Passage>{{}, {{{}}, exits(0)}, {{{}, {}}, exits(1)}});
}

/// Walks cell by cell; on a bridge, only straight on.
bool are_joined(const Grid& grid, std::span<const Tile> tiles, std::span<const Cell> anchors) {
  std::vector<std::array<bool, 2>> seen(grid.cells());
  for (std::vector<std::pair<Cell, int>> stack{{anchors[0], 0}}; !stack.empty();) {
    const auto [cell, axis] = stack.back();
    stack.pop_back();
    if (cell != kNoCell && tiles[cell] != 0 &&
        !std::exchange(seen[cell][static_cast<std::size_t>(axis)], true)) {
      stack.insert(stack.end(), {{grid.link(cell, 2 * axis).cell, axis},
                                 {grid.link(cell, 2 * axis + 1).cell, axis}});
      if (tiles[cell] == 1) {
        stack.emplace_back(cell, 1 - axis);
      }
    }
  }
  return std::ranges::all_of(anchors, [&](Cell anchor) { return seen[anchor][0]; });
}

Constraints maze_constraints(const Grid& grid, std::vector<Cell> anchors, Cell least_walls,
                             Cell most_walls) {
  Constraints constraints;
  constraints.push_back(connected(grid, {maze_passages(), std::move(anchors)}));
  constraints.push_back(count_between(grid, std::array<Tile, 1>{0}, least_walls, most_walls));
  return constraints;
}

TEST(Constraints, AgreeWithTryingEveryMap) {
  Random random(1);
  const Grid grid = Grid::square(4, 2);
  const std::vector<Cell> anchors{0, 7};
  std::array<int, 2> outcomes{};
  for (std::uint64_t trial = 0; trial < 120; ++trial) {
    const Rules rules = random_rules(random, 3, 2, 75);
    const Cell least = random.below(5);
    const Cell most = least + random.below(2);
    const auto is_good = [&](const std::vector<Tile>& tiles) {
      const auto walls = std::ranges::count(tiles, 0);
      return walls >= least && walls <= most && are_joined(grid, tiles, anchors) &&
             !find_fault(grid, rules, tiles);
    };
    bool possible = false;
    std::vector<Tile> tiles(grid.cells());
    for (Tile number = 0; number < 6561 && !possible; ++number) {
      for (Tile rest = number; Tile & tile : tiles) {
        tile = std::exchange(rest, rest / 3) % 3;
      }
      possible = is_good(tiles);
    }
    Solver solver({grid, CompiledRules(rules)}, {}, trial,
                  maze_constraints(grid, anchors, least, most));
    ASSERT_EQ(to_string(solver.run()), possible ? "solved" : "impossible") << trial;
    EXPECT_TRUE(!possible || is_good(solver.tiles())) << trial;
    ++outcomes[possible ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(outcomes), 20);
}

TEST(Constraints, HoldOnMapsOfSeveralBlocks) {
  const Grid grid = Grid::square(90, 70);
  const std::vector<Cell> anchors{0, 89, grid.cells() - 1};
  const Rules rules = rules_from(3, 2, [](Tile a, Tile b) { return a + b != 2 || a == 1; });
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Solver solver({grid, CompiledRules(rules)}, {}, seed,
                  maze_constraints(grid, anchors, 100, 900));
    const std::vector<Tile> tiles = finish(solver, rules);
    EXPECT_TRUE(are_joined(grid, tiles, anchors));
    EXPECT_GE(std::ranges::count(tiles, 0), 100);
    EXPECT_LE(std::ranges::count(tiles, 0), 900);
  }
}

TEST(Constraints, BordersLimitOnlyTheSidesThatFaceOut) {
  const Grid grid = Grid::square(5, 4, {true});
  const std::vector<std::vector<Tile>> by_side{{0}, {0}, {1}, {2}};
  const Solver solver({grid, CompiledRules(anything_goes(4)), border_pins(grid, by_side)}, {}, 1);
  EXPECT_EQ(solver.candidates(grid.cell_at(2, 0)), std::vector<Tile>{2});
  EXPECT_EQ(solver.candidates(grid.cell_at(0, 3)), std::vector<Tile>{1});
  EXPECT_EQ(solver.candidates(grid.cell_at(0, 1)).size(), 4U);
}

}  // namespace
}  // namespace holm::testing
