#include <algorithm>
#include <map>

#include "automata/soup.hpp"
#include "holm/cave.hpp"
#include "holm/error.hpp"
#include "holm/life.hpp"
#include "holm/random.hpp"
#include "holm/verify.hpp"
#include "support/targets.hpp"

namespace holm::testing {
namespace {

using automata::random_cells;

/// One cell at a time, straight from the definition.
bool plain_next(const BitGrid& cells, const CellRule& rule, Edges edges, CaveCell cell) {
  const std::array lengths{cells.width(), cells.rows(), cells.layers()};
  unsigned count = 0;
  for (std::size_t around = 0; around < 27; ++around) {
    const std::array steps{around % 3, around / 3 % 3, around / 9};
    if (around == 13 || (rule.dimensions < 3 && steps[2] != 1) ||
        (rule.dimensions < 2 && steps[1] != 1)) {
      continue;
    }
    std::array at{cell.x, cell.y, cell.layer};
    bool inside = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      inside = inside && at[axis] + steps[axis] - 1 < lengths[axis];
      at[axis] = (at[axis] + lengths[axis] + steps[axis] - 1) % lengths[axis];
    }
    if (inside || edges == Edges::kWrap ? cells.at(at[0], at[1], at[2]) : edges == Edges::kLive) {
      count += rule.dimensions == 1 && steps[0] == 0 ? 2 : 1;
    }
  }
  return ((cells.at(cell.x, cell.y, cell.layer) ? rule.survival : rule.birth) >> count & 1U) != 0;
}

BitGrid plain_step(const BitGrid& cells, const CellRule& rule, Edges edges) {
  BitGrid next = cells;
  for (std::size_t index = 0; index < cells.cells(); ++index) {
    const CaveCell cell{index % cells.width(), index / cells.width() % cells.rows(),
                        index / cells.width() / cells.rows()};
    next.set(plain_next(cells, rule, edges, cell), cell.x, cell.y, cell.layer);
  }
  return next;
}

TEST(Automata, RandomRulesMatchThePlainLoopOnEveryTarget) {
  Random random(1);
  for (unsigned trial = 0; trial < 90; ++trial) {
    const int dimensions = 1 + static_cast<int>(trial % 3);
    const auto edges = static_cast<Edges>(trial / 3 % 3);
    const std::uint32_t counts = std::array{4U, 9U, 27U}[trial % 3];
    const CellRule rule = trial % 12 == 1 ? CellRule{}
                                          : CellRule{dimensions, random.below(1U << counts),
                                                     random.below(1U << counts)};
    const std::int64_t width = std::array{1, 63, 64, 65, 447, 512, 513}[trial % 7];
    const BitGrid start =
        random_cells({trial, random.fraction()},
                     {0, 0, width, 1 + random.below(width > 65 || dimensions == 3 ? 4 : 60)},
                     dimensions == 3 ? 1 + random.below(4) : 1);
    const BitGrid expected = plain_step(plain_step(start, rule, edges), rule, edges);
    on_every_target([&] {
      BitGrid cells = start;
      evolve(cells, {&rule, 1}, edges, 2);
      ASSERT_EQ(cells, expected) << to_string(rule) << " trial " << trial;
    });
  }
}

TEST(Automata, BandsOnThreadsGiveWhatSingleStepsGive) {
  const std::array rules{parse_rule("B3/S23"), parse_rule("B36/S125"), parse_rule("B3/S238")};
  for (const Edges edges : {Edges::kDead, Edges::kLive, Edges::kWrap}) {
    BitGrid banded = random_cells({2, 0.4}, {0, 0, 8200, 300});
    BitGrid stepped = banded;
    evolve(banded, rules, edges, 35, {nullptr, {}, 3});
    for (std::size_t step = 0; step < 35; ++step) {
      evolve(stepped, {&rules[step % 3], 1}, edges, 1, {nullptr, {}, 1});
    }
    EXPECT_TRUE(banded == stepped);
  }
}

TEST(Automata, ThePlaneMatchesALargeGridWhereverThePatternLies) {
  // It grows at the speed of light, across the corner of four tiles and far from the origin.
  const CellRule rule = parse_rule("B1357/S1357");
  const BitGrid seed = random_cells({3, 0.5}, {0, 0, 30, 30});
  for (const std::int64_t place : {-460LL, -270LL, 500LL, -4'000'000'000'000LL}) {
    std::vector<LiveRun> runs;
    Plane(seed).for_each_run([&](const LiveRun& run) {
      runs.push_back({run.y + place + 200, run.x + place, run.length});
    });
    Plane plane(runs);
    const Rectangle area{place - 100, place + 100, 230, 230};
    BitGrid grid = plane.window(area);
    plane.evolve({&rule, 1}, 99);
    evolve(grid, {&rule, 1}, Edges::kDead, 99);
    EXPECT_EQ(plane.population(), grid.count());
    EXPECT_TRUE(plane.window(area) == grid);
  }
}

TEST(Automata, TheRPentominoSettlesAtItsKnownPopulation) {
  Pattern pattern{Plane(std::vector<LiveRun>{{0, 1, 2}, {1, 0, 2}, {2, 1, 1}}), {}, {}};
  advance(pattern, 1103);
  EXPECT_EQ(pattern.cells.population(), 116);
}

TEST(Automata, Rule30HasItsKnownMiddleColumn) {
  Pattern pattern{Plane(std::vector<LiveRun>{{0, 0, 1}}), parse_rule("W30"), {}};
  advance(pattern, 7);
  advance(pattern, 8);
  const BitGrid column = pattern.cells.window({0, 0, 1, 16});
  std::string digits;
  for (std::size_t y = 0; y < column.rows(); ++y) {
    digits += column.at(0, y) ? '1' : '0';
  }
  EXPECT_EQ(digits, "1101110011000101");
}

TEST(Automata, RulesAreReadInEverySpelling) {
  for (const char* const text :
       {"B3/S23", "b3s23", "23/3", "S23/B3", " B3 / S2,3 ", "B3/S2-3", "Life"}) {
    EXPECT_EQ(parse_rule(text), CellRule{}) << text;
  }
  EXPECT_EQ(to_string(parse_rule("B2")), "B2/S");
  EXPECT_EQ(to_string(parse_rule("w110")), "W110");
  EXPECT_EQ(to_string(parse_rule("B13,17-19/S26", true)), "B13,17,18,19/S26");
  for (const char* const text : {"B9/S23", "", "23", "B3/B3", "W256", "B3/S5-2"}) {
    EXPECT_THROW(parse_rule(text), Error) << text;
  }
}

CaveParams cave_of(Size size, std::string rule = "roguelike") {
  CaveParams params;
  params.size = size;
  params.rule = std::move(rule);
  return params;
}

TEST(Cave, EveryRuleAndShapeGivesOneRegionOfAboutTheAskedFloor) {
  for (const char* const rule : {"roguelike", "lecture", "caverns"}) {
    for (const Size size : {Size{80, 50, 0}, Size{20, 150, 0}, Size{30, 14, 22}}) {
      const CaveGenerator generator(cave_of(size, rule));
      for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Cave cave = generator.generate(seed);
        ASSERT_EQ(cave.status, Status::kSolved);
        EXPECT_EQ(find_fault(cave, generator.params()), std::nullopt);
        EXPECT_NEAR(1 - cave.walls.share(), 0.45, 0.07) << rule << ' ' << to_string(size);
        EXPECT_GT(std::ranges::find(cave.metrics, "path_length", &Metric::name)->value,
                  0.8 * std::max(size.width, size.height));
      }
    }
  }
}

TEST(Cave, TheCheckFindsASealedRoom) {
  CaveParams loose = cave_of({80, 50, 0});
  loose.connect = false;
  EXPECT_NE(find_fault(CaveGenerator(loose).generate(1), {}), std::nullopt);
}

TEST(Cave, PaintStaysAndIsJoinedOrElseThePlaceIsNamed) {
  CavePaint paint{BitGrid(60, 40), BitGrid(60, 40)};
  paint.floors.set(true, 0, 3);
  paint.floors.set(true, 55, 35);
  for (std::size_t y = 0; y < 37; ++y) {
    paint.walls.set(true, 30, y);
  }
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_EQ(find_fault(CaveGenerator({}, paint).generate(seed), {}, paint), std::nullopt);
  }
  paint.walls.set(true, 30, 37);
  paint.walls.set(true, 30, 38);
  const Cave cut = CaveGenerator({}, paint).generate(1);
  EXPECT_EQ(cut.status, Status::kImpossible);
  EXPECT_TRUE(cut.explanation.find("(0, 3)") != std::string::npos ||
              cut.explanation.find("(55, 35)") != std::string::npos);
}

TEST(Cave, ChunksEqualTheRegionMadeWhole) {
  for (const Size size : {Size{}, Size{8, 9, 8}}) {
    const CaveGenerator generator(cave_of(size, "caverns"));
    for (const std::int64_t corner : {-50LL, -100'000LL, 1'999'999'000LL}) {
      const BitGrid whole = generator.chunk(5, {corner, -corner, 150, 90});
      EXPECT_NEAR(whole.share(), 0.55, 0.15);
      EXPECT_TRUE(generator.chunk(5, {corner + 37, 11 - corner, 70, 33}) ==
                  whole.cropped(37, 11, 70, 33));
    }
  }
}

TEST(Cave, TheMeshOfACaveOfCubesIsClosed) {
  const IndexedMesh mesh = mesh_of(CaveGenerator(cave_of({24, 12, 20})).generate(1));
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
    const std::uint32_t from = mesh.indices[index];
    const std::uint32_t to = mesh.indices[index - index % 3 + (index + 1) % 3];
    edges[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  EXPECT_GT(edges.size(), 1000);
  EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
}

}  // namespace
}  // namespace holm::testing
