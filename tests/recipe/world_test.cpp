#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "holm/error.hpp"
#include "holm/recipe.hpp"
#include "mesh/geometry.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

bool covers(const Triangle& triangle, Spot spot) {
  std::array<double, 3> sides{};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vec3 a = triangle.corners[corner].position;
    const Vec3 b = triangle.corners[(corner + 1) % 3].position;
    sides[corner] = (b.x - a.x) * (spot.z - a.z) - (b.z - a.z) * (spot.x - a.x);
  }
  return std::ranges::min(sides) > 0 || std::ranges::max(sides) < 0;
}

void expect_trees_on_open_ground(const World& world) {
  ASSERT_EQ(world.status, Status::kSolved) << world.explanation;
  std::vector<Spot> trees = world.layer("forest.points").points;
  ASSERT_GT(trees.size(), 500);
  const std::shared_ptr<const Terrain> terrain = world.layer("cave-site.terrain").terrain;
  const auto point = [&](double metres, double shift) {
    return static_cast<std::size_t>((metres + 210) / terrain->spacing + shift);
  };
  for (const Spot tree : trees) {
    for (const auto& [east, south] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      ASSERT_EQ(terrain->water.at(point(tree.x, east), point(tree.z, south)), 0);
    }
  }
  const Vec3 middle = world.layer("village-site.site").middle;
  std::erase_if(trees,
                [&](Spot tree) { return std::hypot(tree.x - middle.x, tree.z - middle.z) > 60; });
  for (const Instance& instance : world.layer("placed-village.scene").scene.instances) {
    for (const Triangle& own : instance.mesh->triangles) {
      const Triangle triangle = placed(own, instance);
      ASSERT_LT(length(triangle.corners[0].position - middle), 60);
      ASSERT_TRUE(std::ranges::none_of(trees, [&](Spot tree) { return covers(triangle, tree); }));
    }
  }
}

class WorldExample : public ::testing::TestWithParam<std::size_t> {};

TEST_P(WorldExample, HasNoTreeInWaterOrInAHouse) {
  const Recipe recipe(example("world.toml"));
  run_each(GetParam(), 0,
           [&](std::size_t seed) { expect_trees_on_open_ground(recipe.make(seed + 1)); });
}

INSTANTIATE_TEST_SUITE_P(Few, WorldExample, ::testing::Values(2));
// A minute's work: pass --gtest_also_run_disabled_tests.
INSTANTIATE_TEST_SUITE_P(DISABLED_Many, WorldExample, ::testing::Values(200));

TEST(Recipes, AFailedWorldHasNoLayers) {
  const std::vector<std::string> settings{"cave.require=floor=0.99..", "cave.tries=2"};
  const World world = Recipe(example("cavern/level.toml"), settings).make(1);
  EXPECT_EQ(world.status, Status::kRejected);
  EXPECT_THROW(world.layer("cave.floor"), Error);
}

}  // namespace
}  // namespace holm::testing
