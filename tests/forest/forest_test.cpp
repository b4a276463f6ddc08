#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "holm/forest_io.hpp"
#include "holm/random.hpp"
#include "holm/verify.hpp"
#include "support/targets.hpp"
#include "support/woods.hpp"

namespace holm::testing {
namespace {

const Forest& own_forest() {
  static const Forest forest(load_forest().recipe);
  return forest;
}

double apart(const auto& a, const auto& b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// Over every pair.
int collisions(std::span<const Plant> plants) {
  int count = 0;
  for (const Plant& a : plants) {
    for (const Plant& b : std::span(plants.data(), &a)) {
      if (std::abs(a.x - b.x) < 20) {
        const bool under = a.height < b.crown_base || b.height < a.crown_base;
        count += apart(a, b) <
                         (under ? a.trunk_radius + b.trunk_radius : a.crown_radius + b.crown_radius)
                     ? 1
                     : 0;
      }
    }
  }
  return count;
}

/// The variance of the counts in squares of `side`, over their mean: 1 for pure chance.
double dispersion(std::span<const Plant> plants, double extent, double side) {
  const auto squares = static_cast<std::size_t>(extent / side);
  std::vector<double> counts(squares * squares);
  for (const Plant& plant : plants) {
    ++counts.at(static_cast<std::size_t>(plant.z / side) * squares +
                static_cast<std::size_t>(plant.x / side));
  }
  const double mean = static_cast<double>(plants.size()) / static_cast<double>(counts.size());
  return std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) /
             static_cast<double>(counts.size()) / mean -
         mean;
}

TEST(Forest, ChunksInAnyOrderEqualTheBakeAndNothingCollidesInAnyQuadrant) {
  const Forest& forest = own_forest();
  Random random(1);
  for (const ChunkKey corner : {ChunkKey{-2, -2}, ChunkKey{-100'000, 100'000},
                                ChunkKey{100'000, -100'000}, ChunkKey{-19'000'000, -100'000}}) {
    const ChunkRange range{corner, {corner.x + 3, corner.z + 2}};
    std::map<std::int64_t, std::vector<Plant>> parts;
    while (std::ssize(parts) < 4 * range.count()) {
      if (const std::int64_t part = random.below(48); !parts.contains(part)) {
        parts[part] = forest.plants(5, range.at(part / 4), static_cast<std::size_t>(part % 4));
      }
    }
    std::vector<Plant> joined;
    for (const auto& [part, plants] : parts) {
      joined.insert(joined.end(), plants.begin(), plants.end());
    }
    on_every_target([&] { EXPECT_TRUE(forest.plants(5, range) == joined); });
    EXPECT_GT(joined.size(), 12 * 60);
    EXPECT_EQ(collisions(joined), 0);
    EXPECT_EQ(find_fault(joined), std::nullopt);
    joined[1].x = joined[0].x;
    joined[1].z = joined[0].z;
    EXPECT_NE(find_fault(joined), std::nullopt);
  }
}

TEST(Forest, RandomRecipesHaveNoSeamsAndNoCollisions) {
  Random random(2);
  for (std::uint64_t trial = 0; trial < 10; ++trial) {
    ForestRecipe recipe;
    recipe.params.chunk = 10 + 30 * random.fraction();
    recipe.params.area_size = 25;
    recipe.areas = {{"a"}, {"b"}};
    for (const char* const name : {"p", "q", "r"}) {
      const double height = 1 + 9 * random.fraction();
      const double crown = 0.4 + 2 * random.fraction();
      recipe.layers.push_back({name});
      recipe.variants.push_back(
          plant_of(name, {height, 2 * height}, {crown, 2 * crown}, height * random.fraction()));
      recipe.stands.push_back({name,
                               2 + 30 * random.fraction(),
                               {{name}, {"p"}},
                               random.fraction(),
                               trial % 3 == 0 ? 0.5 : 0});
      recipe.areas[0].layers.push_back({name, name});
      recipe.areas[1].layers.push_back({name, "p"});
    }
    const Forest forest(recipe);
    const std::vector<Plant> whole = forest.plants(trial, {{-1, 0}, {1, 1}});
    std::vector<Plant> joined;
    for (std::int32_t part = 0; part < 18; ++part) {
      std::ranges::copy(
          forest.plants(trial, {part / 3 % 3 - 1, part / 9}, static_cast<std::size_t>(part % 3)),
          std::back_inserter(joined));
    }
    EXPECT_TRUE(whole == joined) << trial;
    EXPECT_EQ(collisions(whole), 0) << trial;
  }
}

TEST(Forest, CountsAreAsAskedAndNoChunkGridShows) {
  const BakedForest baked{
      own_forest(), 3, {{-15, -15}, {14, 14}}, own_forest().plants(3, {{-15, -15}, {14, 14}})};
  EXPECT_TRUE(own_forest().notes().empty());
  for (const ForestStatistic& row : statistics_of(baked, false)) {
    EXPECT_NEAR(row.density, row.asked, 0.15 * row.asked + 0.5) << row.area << ' ' << row.layer;
  }
  std::array<double, 100> bins{};
  std::set<std::uint64_t> ids;
  for (const Plant& plant : baked.plants) {
    ++bins[static_cast<std::size_t>(plant.x + 1000) % 50];
    ++bins[50 + static_cast<std::size_t>(plant.z + 1000) % 50];
    ids.insert(plant.id);
  }
  const double expected = static_cast<double>(baked.plants.size()) / 50;
  for (const double count : bins) {
    EXPECT_NEAR(count, expected, 4 * std::sqrt(expected));
  }
  EXPECT_EQ(ids.size(), baked.plants.size());
}

TEST(Forest, NeighboursDifferButShareTheirEdgesAndPlantsStandOnTheMesh) {
  for (const ChunkKey chunk : {ChunkKey{0, 0}, ChunkKey{-1, -1}, ChunkKey{-100'001, 99'999}}) {
    const ChunkGround here = own_forest().ground(4, chunk);
    const ChunkGround east = own_forest().ground(4, {chunk.x + 1, chunk.z});
    const ChunkGround south = own_forest().ground(4, {chunk.x, chunk.z + 1});
    ASSERT_EQ(here.mesh.vertices.size(), 625);
    EXPECT_FALSE(here.texture == east.texture);
    const auto same = [](const Vertex& a, const Vertex& b) {
      return a.position.y == b.position.y && a.normal == b.normal;
    };
    for (std::size_t step = 0; step < 128; ++step) {
      EXPECT_EQ(here.texture.pixels[step * 128 + 127], east.texture.pixels[step * 128]);
      EXPECT_EQ(here.texture.pixels[std::size_t{127} * 128 + step], south.texture.pixels[step]);
      EXPECT_TRUE(
          same(here.mesh.vertices[step % 25 * 25 + 24], east.mesh.vertices[step % 25 * 25]));
      EXPECT_TRUE(same(here.mesh.vertices[600 + step % 25], south.mesh.vertices[step % 25]));
    }
    std::size_t standing = 0;
    const std::vector<Plant> plants = own_forest().plants(4, chunk, 2);
    for (const Plant& plant : plants) {
      for (std::size_t first = 0; first < here.mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) {
          return here.mesh.vertices[here.mesh.indices[first + index % 3]].position;
        };
        double height = 0;
        bool inside = true;
        for (std::size_t index = 0; index < 3; ++index) {
          const auto way = [&](Vec3 to) {
            return Spot{to.x + 50.0 * chunk.x - plant.x, to.z + 50.0 * chunk.z - plant.z};
          };
          const double share = (way(corner(index + 1)).z * way(corner(index + 2)).x -
                                way(corner(index + 1)).x * way(corner(index + 2)).z) *
                               24 * 24 / 2500;
          inside = inside && share >= 0;
          height += share * corner(index).y;
        }
        standing += inside && std::abs(height - plant.y) < 5e-3 ? 1U : 0U;
      }
    }
    EXPECT_EQ(standing, plants.size());
  }
}

TEST(Forest, GroundKindsHaveTheirShares) {
  ForestRecipe recipe = one_layer(0);
  recipe.grounds = {{"a"}, {"b"}, {"c"}};
  recipe.areas[0].ground = {{"a", 6}, {"b", 3}, {"c", 1}};
  const Forest forest(recipe);
  std::array<double, 3> shares{};
  for (std::int32_t x = 0; x < 40; ++x) {
    for (const std::uint8_t kind : forest.ground(1, {x, 0}).kinds.values) {
      shares.at(kind) += 1.0 / (40 * 128 * 128);
    }
  }
  EXPECT_NEAR(shares[1], 0.3, 0.03);
  EXPECT_NEAR(shares[2], 0.1, 0.03);
}

TEST(Forest, SparseStandsAreEvenAndKindsMixUnlessClumpingIsAsked) {
  const ChunkRange range{{0, 0}, {9, 9}};
  const auto elms = [&](const ForestRecipe& recipe) {
    std::vector<Plant> plants = Forest(recipe).plants(1, range);
    EXPECT_NEAR(static_cast<double>(plants.size()) / 100, recipe.stands[0].count,
                0.1 * recipe.stands[0].count);
    const auto all = static_cast<double>(plants.size());
    std::erase_if(plants, [](const Plant& plant) { return plant.variant == 0; });
    EXPECT_NEAR(static_cast<double>(plants.size()) / all, 1.0 / 3, 0.05);
    return plants;
  };
  EXPECT_LT(dispersion(Forest(one_layer(8)).plants(1, range), 500, 25), 0.45);
  EXPECT_LT(dispersion(elms(one_layer(250)), 500, 10), 1);
  ForestRecipe clumped = one_layer(100);
  clumped.variants[1].clumping = 0.7;
  EXPECT_GT(dispersion(elms(clumped), 500, 10), 1.3);
}

TEST(Forest, LargeClumpsKeepTheCountAndALostShareIsReported) {
  ForestRecipe recipe = one_layer(10);
  recipe.stands[0].clumping = 0.8;
  recipe.stands[0].clump_size = 150;
  EXPECT_NEAR(static_cast<double>(Forest(recipe).plants(1, {{0, 0}, {99, 99}}).size()) / 10'000, 10,
              2);
  recipe = one_layer(150);
  recipe.variants[1].crown_radius = {4};
  const std::vector<std::string> notes = Forest(recipe).notes();
  ASSERT_FALSE(notes.empty());
  EXPECT_NE(notes[0].find("\"elm\" should be 33.3%"), std::string::npos);
}

TEST(Forest, LimitsHoldOnAGivenHeightmap) {
  ForestRecipe recipe = one_layer(100);
  // A ramp that is level west of the origin, and rises by 1 in 2 east of it.
  recipe.params.map_extent = 400;
  recipe.heights = Raster(3, 3);
  recipe.heights.values = {0, 0, 100, 0, 0, 100, 0, 0, 100};
  recipe.masks["north"] = BitGrid(1, 2);
  recipe.masks["north"].set(true, 0, 0);
  recipe.variants[0].slope = {0, 26};
  recipe.variants[1].altitude = {10, 30};
  recipe.variants[1].avoid = "north";
  std::array<int, 2> counts{};
  for (const Plant& plant : Forest(recipe).plants(1, {{-2, -2}, {1, 1}})) {
    EXPECT_NEAR(plant.y, std::max(0.0, plant.x / 2), 1e-3);
    EXPECT_TRUE(plant.variant == 0 ? plant.x <= 0 : plant.y >= 10 && plant.y <= 30 && plant.z >= 0);
    ++counts.at(plant.variant);
  }
  EXPECT_NEAR(counts[0], 800, 80);
  EXPECT_NEAR(counts[1], 160, 40);
}

TEST(Forest, ACountThatCannotFitIsReportedUnlessCrownsMayOverlap) {
  ForestRecipe recipe = one_layer(600);
  const Forest crowded(recipe);
  ASSERT_EQ(crowded.notes().size(), 1);
  EXPECT_NE(crowded.notes()[0].find("asks for 600"), std::string::npos);
  EXPECT_EQ(collisions(crowded.plants(1, {{0, 0}, {1, 0}})), 0);
  recipe.params.overlap = 0.4;
  const Forest overlapping(recipe);
  EXPECT_TRUE(overlapping.notes().empty());
  EXPECT_EQ(find_fault(overlapping.plants(1, {{0, 0}, {1, 0}}), 0.4), std::nullopt);
}

TEST(Forest, EditsRemovePlantsAndMoveNone) {
  const std::vector<Plant> before = own_forest().plants(1, {{0, 0}, {1, 1}});
  std::vector<Plant> after = before;
  ForestEdits{{before.back().id}, {{50, 50, 10}}}.apply(after);
  std::vector<Plant> expected = before;
  expected.pop_back();
  EXPECT_GT(std::erase_if(expected,
                          [](const Plant& plant) {
                            return apart(plant, Spot{50, 50}) < 10 + plant.crown_radius;
                          }),
            5);
  EXPECT_TRUE(after == expected);
}

double nearest_to(std::span<const Spot> spots, Spot place) {
  double least = 1e300;
  for (const Spot& spot : spots) {
    least = std::min(least, apart(spot, place));
  }
  return least;
}

TEST(Scatter, KeepsItsSpacingAndALikeCountWhenScaledOrMoved) {
  const std::vector<Spot> plain = scatter({{40, 25}, {}, 1}, {}, 1);
  EXPECT_GT(static_cast<double>(plain.size()) * 0.7854 / 1000, 0.64);
  for (std::size_t index = 1; index < plain.size(); ++index) {
    ASSERT_GE(nearest_to(std::span(plain).first(index), plain[index]), 1);
  }
  on_every_target([&] { EXPECT_TRUE(scatter({{40, 25}, {}, 1}, {}, 1) == plain); });
  for (const ScatterParams& params :
       {ScatterParams{{4000, 2500}, {}, 100}, ScatterParams{{0.4, 0.25}, {-1e6, 5e5}, 0.01}}) {
    const std::vector<Spot> spots = scatter(params, {}, 2);
    EXPECT_NEAR(static_cast<double>(spots.size()), static_cast<double>(plain.size()), 25);
    EXPECT_EQ(find_fault(spots, params.spacing), std::nullopt);
    EXPECT_NE(find_fault(spots, 1.01 * params.spacing), std::nullopt);
  }
}

TEST(Scatter, FixedPointsOnAndBeyondTheBoundaryAreKeptClear) {
  const std::vector<Spot> fixed{{0, 0},   {20, 20},   {20, 7},   {-0.5, 9},
                                {10, 10}, {10.1, 10}, {10, 10.1}};
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const std::vector<Spot> spots = scatter({{20}, {}, 2}, {{}, {}, fixed}, seed);
    ASSERT_TRUE(std::ranges::equal(std::span(spots).first(fixed.size()), fixed));
    for (const Spot& spot : fixed) {
      EXPECT_GE(nearest_to(std::span(spots).subspan(fixed.size()), spot), 2);
    }
  }
}

TEST(Scatter, EveryIslandOfAMaskAndAThinStripAreCovered) {
  BitGrid mask(100, 100);
  for (std::size_t y = 0; y < 30; ++y) {
    mask.set_run(0, 30, y);
    mask.set_run(60, 100, y + 70);
  }
  mask.set(true, 80, 10);
  const std::vector<Spot> spots = scatter({{100}, {}, 3}, {mask, {}, {}}, 1);
  for (const Spot& spot : spots) {
    EXPECT_TRUE(mask.at(static_cast<std::size_t>(spot.x), static_cast<std::size_t>(spot.z)));
  }
  for (std::size_t y = 0; y < 100; ++y) {
    for (std::size_t x = 0; x < 100; ++x) {
      EXPECT_TRUE(!mask.at(x, y) || nearest_to(spots, {static_cast<double>(x) + 0.5,
                                                       static_cast<double>(y) + 0.5}) < 4.5);
    }
  }
  EXPECT_GT(scatter({{300, 0.1}, {}, 1}, {}, 1).size(), 205);
}

TEST(Scatter, ASpacingMapSetsEachPointsDistance) {
  Raster map(64, 1);
  std::fill_n(map.values.begin() + 32, 32, 1.0F);
  const std::vector<Spot> spots = scatter({{64, 40}, {}, 1, 4}, {{}, map, {}}, 1);
  std::vector<Spot> wide;
  std::ranges::copy_if(spots, std::back_inserter(wide), [](Spot spot) { return spot.x > 32.5; });
  EXPECT_EQ(find_fault(spots, 1), std::nullopt);
  EXPECT_EQ(find_fault(wide, 4), std::nullopt);
  EXPECT_NEAR(static_cast<double>(spots.size()) / static_cast<double>(wide.size()), 17, 4);
}

}  // namespace
}  // namespace holm::testing
