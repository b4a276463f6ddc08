// A designer's rules against a SAT solver, on random small maps.

#include <bit>
#include <cmath>
#include <numeric>

#include "support/problems.hpp"
#include "support/sat.hpp"

namespace holm::testing {
namespace {

#ifdef HOLM_HAS_CADICAL

constexpr Tile kTiles = 5;
constexpr Cell kCells = 9;

TileModel model_of(Rules rules) {
  auto legend = std::make_shared<Legend>();
  TileModel model;
  for (Tile tile = 0; tile < rules.tiles(); ++tile) {
    legend->entries.push_back({std::to_string(tile)});
    model.patterns.push_back(tile);
  }
  model.rules = std::move(rules);
  model.legend = legend;
  return model;
}

Entries some_entries(Random& random) {
  Entries entries(kTiles);
  for (int count = 0; count < 3; ++count) {
    entries[random.below(kTiles)] = true;
  }
  return entries;
}

/// Each bit of `kinds` adds a kind of rule.
Design random_design(Random& random, unsigned kinds) {
  Design design;
  for (std::uint32_t pin = random.below(4); pin > 0; --pin) {
    design.limits.push_back({"pin", {random.below(kCells)}, some_entries(random)});
  }
  if ((kinds & 1U) != 0) {
    const Cell least = random.below(kCells);
    design.counts.push_back({"count", some_entries(random), least, least + random.below(2)});
  }
  if ((kinds & 2U) != 0) {
    design.spacings.push_back({"apart", some_entries(random), 1.2 + 0.5 * random.below(3)});
  }
  if ((kinds & 4U) != 0) {
    Design::Paths& paths = design.paths.emplace_back(Design::Paths{"paths", {}});
    for (const bool walkable : some_entries(random)) {
      const std::uint32_t exits = random.below(16);
      paths.exits.push_back(static_cast<std::uint16_t>(
          walkable ? Design::Paths::kWalkable | exits | random.below(16) : 0));
    }
    paths.loops = random.below(2) == 0;
    if (random.below(2) == 0) {
      paths.places = {random.below(4), 4 + random.below(5)};
    }
  }
  return design;
}

/// The map is small enough to list every set of cells, and every set of links.
class Formula {
 public:
  Formula(const Grid& grid, const Rules& rules, const Design& design)
      : grid_(grid), sat_(grid, rules, plain::Domains(kCells, std::vector(kTiles, true))) {
    for (const Design::Limit& limit : design.limits) {
      sat_.add({shows(limit.cells.front(), limit.entries)});
    }
    std::ranges::for_each(design.counts, [&](const auto& count) { add(count); });
    std::ranges::for_each(design.spacings, [&](const auto& spacing) { add(spacing); });
    std::ranges::for_each(design.paths, [&](const auto& paths) { add(paths); });
  }

  bool solve() { return sat_.solve(); }

 private:
  struct Edge {
    unsigned ends;
    int linked;
  };

  int shows(Cell cell, const Entries& entries) {
    std::vector<int> tiles;
    for (Tile tile = 0; tile < kTiles; ++tile) {
      if (entries[tile]) {
        tiles.push_back(sat_.holds(cell, tile));
      }
    }
    return sat_.any_of(tiles);
  }

  std::vector<int> each_shows(const Entries& entries) {
    std::vector<int> cells(kCells);
    std::ranges::generate(cells, [&, cell = 0U]() mutable { return shows(cell++, entries); });
    return cells;
  }

  void add(const Design::Count& count) {
    const std::vector<int> members = each_shows(count.entries);
    for (unsigned set = 0; set < 1U << kCells; ++set) {
      std::vector<int> differs(kCells);
      for (Cell cell = 0; cell < kCells; ++cell) {
        differs[cell] = (set >> cell & 1U) != 0 ? -members[cell] : members[cell];
      }
      if (const auto size = static_cast<Cell>(std::popcount(set));
          size < count.least || size > count.most) {
        sat_.add(differs);
      }
    }
  }

  void add(const Design::Spacing& spacing) {
    const std::vector<int> members = each_shows(spacing.entries);
    for (Cell pair = 0; pair < kCells * kCells; ++pair) {
      const auto [x, y, z] = grid_.position(pair / kCells);
      const auto [u, v, w] = grid_.position(pair % kCells);
      if (pair / kCells < pair % kCells && std::hypot(x - u, y - v) < spacing.distance) {
        sat_.add({-members[pair / kCells], -members[pair % kCells]});
      }
    }
  }

  void add(const Design::Paths& paths) {
    const auto with = [&](unsigned bit) {
      Entries entries(kTiles);
      for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        entries[entry] = (paths.exits[entry] >> bit & 1U) != 0;
      }
      return entries;
    };
    std::vector<Edge> edges;
    for (Cell end = 0; end < 2 * kCells; ++end) {
      const unsigned side = end % 2 * 2;
      if (const Cell next = grid_.link(end / 2, static_cast<int>(side)).cell; next != kNoCell) {
        edges.push_back({1U << end / 2 | 1U << next, -sat_.any_of({-shows(end / 2, with(side)),
                                                                   -shows(next, with(side + 1))})});
      }
    }
    const std::vector<int> walkable = each_shows(with(15));
    std::ranges::for_each(paths.places, [&](Cell place) { sat_.add({walkable[place]}); });
    for (Cell pair = 0; pair < kCells * kCells; ++pair) {
      const std::vector ends{pair / kCells, pair % kCells};
      if (ends[0] < ends[1] && (paths.places.empty() || paths.places == ends)) {
        cross_every_cut(edges, ends, {-walkable[ends[0]], -walkable[ends[1]]});
      }
    }
    if (!paths.loops) {
      forbid_loops(edges);
    }
  }

  void cross_every_cut(const std::vector<Edge>& edges, const std::vector<Cell>& ends,
                       const std::vector<int>& unless) {
    for (unsigned set = 0; set < 1U << kCells; ++set) {
      if ((set >> ends[0] & ~set >> ends[1] & 1U) != 0) {
        std::vector<int> clause = unless;
        for (const Edge edge : edges) {
          clause.insert(clause.end(), std::popcount(edge.ends & set) == 1 ? 1 : 0, edge.linked);
        }
        sat_.add(clause);
      }
    }
  }

  /// Links hold a loop if they meet each cell an even number of times.
  void forbid_loops(const std::vector<Edge>& edges) {
    for (unsigned set = 1; set < 1U << edges.size(); ++set) {
      std::vector<int> clause;
      unsigned odd = 0;
      for (unsigned rest = set; rest != 0; rest &= rest - 1) {
        const Edge edge = edges[static_cast<std::size_t>(std::countr_zero(rest))];
        odd ^= edge.ends;
        clause.push_back(-edge.linked);
      }
      if (odd == 0) {
        sat_.add(clause);
      }
    }
  }

  Grid grid_;
  Sat sat_;
};

TEST(Design, SmallMapsAgreeWithSat) {
  Random random(3);
  const Grid grid = Grid::square(3, 3);
  std::array<int, 2> verdicts{};
  for (unsigned trial = 0; trial < 320; ++trial) {
    const TileModel model = model_of(random_rules(random, kTiles, 2, 45 + random.below(40)));
    const Design design = random_design(random, trial % 8);
    const bool possible = Formula(grid, model.rules, design).solve();
    const TileResult result = Designer(model, map_of({3, 3}), design).generate(trial);
    ++verdicts.at(possible ? 1 : 0);
    EXPECT_EQ(to_string(result.status), possible ? "solved" : "impossible") << trial;
    if (result.status == Status::kSolved) {
      EXPECT_EQ(find_fault(model, result.map, design), std::nullopt) << trial;
    }
  }
  EXPECT_GT(std::ranges::min(verdicts), 40);
}

TEST(Design, TheCheckAgreesWithSatOnRandomMaps) {
  Random random(4);
  const TileModel model = model_of(anything_goes(kTiles));
  std::array<int, 2> verdicts{};
  for (unsigned trial = 0; trial < 300; ++trial) {
    Design design = random_design(random, 1U << trial % 3);
    const TileMap map = TileGenerator(model).generate(map_of({3, 3}), trial).map;
    const bool holds = !find_fault(model, map, design);
    for (Cell cell = 0; cell < kCells; ++cell) {
      design.limits.push_back({"map", {cell}, Entries(kTiles)});
      design.limits.back().entries[map.cells[cell]] = true;
    }
    EXPECT_EQ(holds, Formula(Grid::square(3, 3), model.rules, design).solve()) << trial;
    ++verdicts.at(holds ? 1 : 0);
  }
  EXPECT_GT(std::ranges::min(verdicts), 10);
}

#else

TEST(Design, SmallMapsAgreeWithSat) { GTEST_SKIP() << "CaDiCaL is not installed"; }

#endif

}  // namespace
}  // namespace holm::testing
