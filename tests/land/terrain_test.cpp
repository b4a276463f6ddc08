#include "holm/terrain.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "automata/soup.hpp"
#include "field/raster_ops.hpp"
#include "holm/error.hpp"
#include "holm/verify.hpp"
#include "support/targets.hpp"

namespace holm::testing {
namespace {

TerrainParams terrain_of(int width, int height) {
  TerrainParams params;
  params.size = {width, height, 0};
  return params;
}

TEST(Terrain, LandAndRiversAreAsAskedOver200Seeds) {
  for (std::size_t seed = 0; seed < 200; ++seed) {
    const auto [width, height] =
        std::array{std::pair(97, 97), std::pair(160, 49), std::pair(40, 200)}[seed % 3];
    TerrainParams params = terrain_of(width, height);
    params.preset = static_cast<TerrainPreset>(seed % 4);
    params.order = seed % 7 == 0 ? AgentOrder::kInterleaved : AgentOrder::kPhases;
    params.at_coast = seed % 11 < 4 ? AtCoast::kFollow : AtCoast::kTurn;
    params.land = 0.15 + 0.18 * static_cast<double>(seed % 5);
    params.rivers = 6;
    const Terrain terrain = TerrainGenerator(params).generate(seed);
    ASSERT_EQ(terrain.rivers.size(), 6) << seed << ' ' << terrain.explanation;
    ASSERT_EQ(find_fault(terrain, params.land), std::nullopt) << seed;
    for (const River& river : terrain.rivers) {
      EXPECT_TRUE(river.joins || terrain.heights.at(river.path.back()[0], river.path.back()[1]) < 0)
          << seed;
      EXPECT_TRUE(std::ranges::is_sorted(river.widths)) << seed;
    }
  }
}

TEST(Terrain, TheCheckFindsARiverThatRises) {
  Terrain terrain = TerrainGenerator(terrain_of(97, 97)).generate(1);
  const auto [x, y] = terrain.rivers.front().path[3];
  terrain.heights.at(x, y) = terrain.max_height;
  EXPECT_NE(find_fault(terrain), std::nullopt);
}

TEST(Terrain, NoRoomForRiversIsExplained) {
  TerrainParams params = terrain_of(65, 65);
  params.rivers = 3;
  for (const double land : {0.0, 1.0}) {
    params.land = land;
    const Terrain terrain = TerrainGenerator(params).generate(1);
    EXPECT_EQ(terrain.status, Status::kGaveUp);
    EXPECT_NE(terrain.explanation.find("room for 0 of the 3 rivers"), std::string::npos);
  }
}

TEST(Terrain, ThreadsChangeNothingAndSizeOnlyAddsDetail) {
  const TerrainGenerator large(terrain_of(601, 301));
  const Terrain terrain = large.generate(3, {nullptr, {}, 1});
  EXPECT_EQ(hash(terrain), hash(large.generate(3, {nullptr, {}, 3})));
  BitGrid differ = above(TerrainGenerator(terrain_of(151, 76)).generate(3).heights, 0);
  std::ranges::transform(differ.words(), above(resampled(terrain.heights, 151, 76), 0).words(),
                         differ.words().begin(), std::bit_xor());
  EXPECT_LT(differ.share(), 0.04);
}

TEST(Terrain, SlopesFaceEveryWayAlike) {
  // Folded into the 45 degrees between an axis and a diagonal.
  std::array<double, 5> counts{};
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Terrain terrain = TerrainGenerator(terrain_of(400, 400)).generate(seed);
    for (std::size_t point = 0; const Vec3 normal : normals_of(terrain).values) {
      if (terrain.water.values[point++] == 0) {
        const auto [low, high] = std::minmax({std::abs(normal.x), std::abs(normal.z)});
        ++counts[std::min<std::size_t>(
            4, static_cast<std::size_t>(std::atan2(low, high) * 20 / std::numbers::pi))];
      }
    }
  }
  for (const double count : counts) {
    EXPECT_NEAR(count / std::accumulate(counts.begin(), counts.end(), 0.0), 0.2, 0.018);
  }
}

TEST(Terrain, RiversWindAndJoinAndLakesAreLevel) {
  const Terrain terrain = TerrainGenerator(terrain_of(400, 400)).generate(2);
  const auto& path = terrain.rivers.front().path;
  const double straight =
      std::hypot(1.0 * path.front()[0] - path.back()[0], 1.0 * path.front()[1] - path.back()[1]);
  EXPECT_GT(static_cast<double>(path.size()), 1.2 * straight);
  EXPECT_TRUE(std::ranges::any_of(terrain.rivers,
                                  [](const River& river) { return river.joins.has_value(); }));
  ASSERT_FALSE(terrain.lakes.empty());
  for (const Lake& lake : terrain.lakes) {
    const auto [x, y] = lake.at;
    EXPECT_NEAR(terrain.heights.at(x, y) + terrain.water.at(x, y), lake.surface, 0.5);
  }
  for (const auto& shares : surfaces_of(terrain).values) {
    ASSERT_EQ(std::accumulate(shares.begin(), shares.end(), 0), 255);
  }
}

TEST(Terrain, AMaskIsTheCoastExactly) {
  BitGrid mask = automata::random_cells({1, 0.5}, {0, 0, 120, 70});
  evolve(mask, std::array{parse_rule("B5678/S45678")}, Edges::kDead, 6);
  const Terrain terrain = TerrainGenerator({}, {mask, {}}).generate(1);
  EXPECT_TRUE(above(terrain.heights, 0) == mask);
  EXPECT_EQ(find_fault(terrain), std::nullopt);
}

TEST(Terrain, ThermalErosionLowersACliffToItsTalusAndKeepsTheRock) {
  Raster cone(65, 65, 10);
  for (std::size_t y = 24; y < 41; ++y) {
    std::fill_n(&cone.at(24, y), 17, 30.0F);
  }
  TerrainParams params;
  params.extent = 64;
  params.hydraulic = 0;
  params.thermal = 1;
  params.rivers = params.lakes = 0;
  const Terrain terrain = TerrainGenerator(params, {{}, cone}).generate(1);
  const auto sum = [](const Raster& raster) {
    return std::accumulate(raster.values.begin(), raster.values.end(), 0.0);
  };
  EXPECT_NEAR(sum(terrain.heights) / sum(cone), 1, 1e-4);
  EXPECT_LT(terrain.heights.at(24, 32) - terrain.heights.at(23, 32), 5);
}

TEST(Terrain, AUsersAgentTakesItsTurnsAndLeavesItsMark) {
  TerrainGenerator generator(terrain_of(129, 129));
  int turns = 0;
  generator.crews.push_back({"volcano", 2, 3, [&](Agent& /*agent*/, Land& land) {
                               ++turns;
                               land.raise({{300, 300}, 250, 0}, 200);
                             }});
  EXPECT_GT(generator.generate(1).heights.at(9, 9), 200);
  EXPECT_EQ(turns, 6);
  generator.crews.back().act = [](Agent& /*agent*/, Land& land) { land.raise({{NAN, 0}, 1}, 1); };
  EXPECT_THROW((void)generator.generate(1), Error);
}

TEST(Terrain, InterleavedAgentsWorkBeforeTheCoastIsDone) {
  for (const AgentOrder order : {AgentOrder::kPhases, AgentOrder::kInterleaved}) {
    TerrainParams params = terrain_of(33, 33);
    params.order = order;
    int changes = 0;
    std::string last;
    (void)TerrainGenerator(params).generate(1, {},
                                            [&](const Land&, const Crew& crew, const Agent&) {
                                              changes += crew.name != last ? 1 : 0;
                                              last = crew.name;
                                            });
    EXPECT_TRUE(order == AgentOrder::kPhases ? changes == 5 : changes > 50) << changes;
  }
}

}  // namespace
}  // namespace holm::testing
