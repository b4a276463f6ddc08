#include "holm/layer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "holm/cave.hpp"

namespace holm::testing {
namespace {

Layer row_of(std::vector<float> values, LayerType type = LayerType::kNumbers) {
  Layer layer{type, Raster(values.size(), 1)};
  layer.values.values = std::move(values);
  return layer;
}

using Values = std::vector<float>;

TEST(Layers, OperationsGiveKnownValues) {
  const Layer ramp = row_of({0, 0.25F, 0.5F, 2});
  EXPECT_EQ(threshold(ramp, 0.25, 0.5).values.values, Values({0, 1, 1, 0}));
  EXPECT_EQ(invert(ramp).values.values, Values({1, 0.75F, 0.5F, -1}));
  EXPECT_EQ(rescale(ramp, {0, 1}, {10, 2}).values.values, Values({10, 8, 6, 2}));
  const std::vector masks{row_of({0, 1}, LayerType::kMask), row_of({0, 1, 0, 1}, LayerType::kMask)};
  using enum Combination;
  for (const auto& [how, values] : {std::pair(kAny, Values{0, 1, 1, 1}),
                                    {kAll, {0, 0, 0, 1}},
                                    {kSubtract, {0, 0, 1, 0}},
                                    {kMultiply, {0, 0, 0, 1}},
                                    {kAdd, {0, 1, 1, 2}},
                                    {kMean, {0, 0.5F, 0.5F, 1}}}) {
    EXPECT_EQ(combine(masks, how).values.values, values);
    EXPECT_EQ(combine(masks, how).type == LayerType::kMask, how != kAdd && how != kMean);
  }
}

TEST(Layers, DistanceIsThatToTheNearestPointInMetres) {
  Random random(1);
  BitGrid cells(31, 17);
  std::vector<std::array<std::uint32_t, 2>> on(6);
  for (auto& [x, y] : on) {
    x = random.below(31);
    y = random.below(17);
    cells.set(true, x, y);
  }
  const Raster found = distance(mask_layer(cells, 90)).values;
  for (std::uint32_t point = 0; point < 31 * 17; ++point) {
    const std::uint32_t row = point / 31;
    double nearest = HUGE_VAL;
    for (const auto& [x, y] : on) {
      nearest = std::min(nearest, 3 * std::hypot(1.0 * x - point % 31, 1.0 * y - row));
    }
    ASSERT_NEAR(found.values[point], nearest, 1e-3);
  }
}

Terrain small_terrain(std::uint64_t seed) {
  TerrainParams params;
  params.size = {129, 97};
  params.extent = 512;
  return TerrainGenerator(params).generate(seed);
}

TEST(Sites, AreLevelAndDryAndLeaveWaterAndEarlierSitesAlone) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Terrain before = small_terrain(seed);
    const Site first = flatten_site(before, {{32, 16}, 40}, nullptr, seed);
    const Layer taken = mask_layer(first.area);
    const Site second = flatten_site(first.terrain, {{20}, 40}, &taken, seed);
    ASSERT_EQ(second.terrain.status, Status::kSolved);
    EXPECT_EQ(first.area.count(), 9 * 5);
    EXPECT_TRUE(first.area.at(static_cast<std::size_t>(first.middle.x / 4 + 64),
                              static_cast<std::size_t>(first.middle.z / 4 + 48)));
    for (std::size_t point = 0; point < before.heights.values.size(); ++point) {
      const float height = second.terrain.heights.values[point];
      const bool wet = before.water.values[point] > 0;
      for (const Site* const site : {&first, &second}) {
        ASSERT_TRUE(!site->area.at(point % 129, point / 129) || (height == site->middle.y && !wet));
      }
      ASSERT_TRUE(!wet || height == before.heights.values[point]);
      ASSERT_EQ(height > 0, before.heights.values[point] > 0);
    }
  }
}

TEST(Sites, SayWhenThereIsNoRoom) {
  const Terrain terrain = flatten_site(small_terrain(1), {{400}}, nullptr, 1).terrain;
  EXPECT_EQ(terrain.status, Status::kGaveUp);
  EXPECT_NE(terrain.explanation.find("400 by 400 m"), std::string::npos);
}

double metric(const std::vector<Metric>& metrics, std::string_view name) {
  return std::ranges::find(metrics, name, &Metric::name)->value;
}

TEST(Metrics, ThreeRoomsInARowHaveTwoChokePoints) {
  CavePaint paint{BitGrid(44, 12), BitGrid(44, 12)};
  for (std::size_t cell = 0; cell < paint.walls.cells(); ++cell) {
    const std::size_t x = cell % 44;
    const std::size_t y = cell / 44;
    const bool floor = x > 0 && x < 41 && y > 0 && y < 11 && ((x - 1) % 15 < 10 || y == 5);
    (floor ? paint.floors : paint.walls).set(true, x, y);
  }
  EXPECT_EQ(metric(CaveGenerator({}, paint).generate(1).metrics, "choke_points"), 2);
}

TEST(Metrics, AConeHasTheCoastOfItsCircleAndABeachIfItIsGentle) {
  for (const float slope : {0.05F, 0.5F}) {
    TerrainStart start{{}, Raster(129, 129)};
    for (std::size_t point = 0; point < start.heights.values.size(); ++point) {
      const std::size_t row = point / 129;
      start.heights.values[point] =
          slope * (100 - 4 * std::hypot(static_cast<float>(point % 129) - 64,
                                        static_cast<float>(row) - 64));
    }
    TerrainParams params;
    params.extent = 512;
    params.sea_level = params.hydraulic = params.thermal = 0;
    params.rivers = params.lakes = 0;
    const Terrain terrain = TerrainGenerator(params, start).generate(1);
    EXPECT_NEAR(metric(terrain.metrics, "coast_length"), 628, 20);
    EXPECT_NEAR(metric(terrain.metrics, "beach_length"), slope < 0.1 ? 628 : 0, 20);
  }
}

}  // namespace
}  // namespace holm::testing
