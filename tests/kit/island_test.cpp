#include <cmath>
#include <map>
#include <set>

#include "mesh/geometry.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

const IslandGenerator& islands() {
  static const IslandGenerator generator(load_own_kit());
  return generator;
}

double metric(const Island& island, std::string_view name) {
  return std::ranges::find(island.metrics, name, &Metric::name)->value;
}

TEST(Islands, AThousandSeedsAllSucceedAndDiffer) {
  ASSERT_GE(islands().model().legend->kit->modules.size(), 80U);
  std::set<std::uint64_t> maps;
  std::set<std::pair<std::string, double>> characters;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    const Island island = islands().generate({}, seed);
    ASSERT_EQ(find_fault(islands().model(), island, {}), std::nullopt) << seed;
    maps.insert(hash(island.map));
    characters.emplace(island.theme, metric(island, "storeys"));
  }
  EXPECT_EQ(maps.size(), 1000U);
  EXPECT_GE(characters.size(), 16U);
}

TEST(Islands, HaveTheHousesThemeAndHeightAskedFor) {
  IslandParams params;
  params.size = {22, 4, 18};
  params.houses = 7;
  params.landings = 12;
  params.theme = "ruin";
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Island island = islands().generate(params, seed);
    ASSERT_EQ(find_fault(islands().model(), island, params), std::nullopt);
    EXPECT_EQ(island.map.size, params.size);
    EXPECT_EQ(metric(island, "storeys"), 4);
    std::map<std::string, int> kinds;
    for (const Instance& instance : island.scene.instances) {
      ++kinds[instance.mesh->name.substr(0, instance.mesh->name.find('-'))];
    }
    EXPECT_EQ(kinds["house"], 7);
    EXPECT_GT(kinds["ruin"] * kinds["tuft"], 0);
    EXPECT_EQ(kinds["cave"] + kinds["rock"] + kinds["bridge"], 0);
  }
}

TEST(Islands, ReachTheirFullHeightAndFitSmallSeas) {
  IslandParams tall;
  tall.size = {16, 5, 16};
  IslandParams small;
  small.size = {9};
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Island island = islands().generate(tall, seed);
    ASSERT_EQ(island.status, Status::kSolved);
    EXPECT_EQ(metric(island, "storeys"), 5);
    EXPECT_EQ(islands().generate(small, seed).status, Status::kSolved);
  }
}

TEST(Islands, HaveLandingsForAWalkerOfNoRadius) {
  LoadParams load;
  load.kit.radius = 0;
  EXPECT_EQ(IslandGenerator(load_own_kit(load)).generate({}, 1).status, Status::kSolved);
}

TEST(Islands, SayWhyThereIsNone) {
  IslandParams params;
  params.size = {9};
  params.houses = 30;
  const Island island = islands().generate(params, 1);
  EXPECT_EQ(island.status, Status::kGaveUp);
  EXPECT_NE(island.explanation.find("64 had no room for 30 houses"), std::string::npos);
  params.theme = "swamp";
  EXPECT_TRUE(
      fails_with("bridge, cave, rock, ruin", [&] { return islands().generate(params, 1); }));
}

struct Edge {
  Vec3 from;
  Vec3 to;
  std::size_t instance;
};

/// The edges that lie in a plane between cells, by that plane, of the triangles that end there.
std::map<std::pair<std::size_t, long>, std::vector<Edge>> edges_between_cells(const Scene& scene,
                                                                              Vec3 cell) {
  std::map<std::pair<std::size_t, long>, std::vector<Edge>> edges;
  for (std::size_t index = 0; index < scene.instances.size(); ++index) {
    for (const Triangle& own : scene.instances[index].mesh->triangles) {
      const Triangle triangle = placed(own, scene.instances[index]);
      for (std::size_t pair = 0; pair < 9; ++pair) {
        const std::size_t axis = pair / 3;
        const Edge edge{triangle.corners[pair % 3].position,
                        triangle.corners[(pair + 1) % 3].position, index};
        const long plane = std::lround(along(edge.from, axis) / along(cell, axis));
        const auto in_plane = [&](Vec3 point) {
          return std::abs(along(point, axis) - static_cast<float>(plane) * along(cell, axis)) <
                 1e-3F;
        };
        if (in_plane(edge.from) && in_plane(edge.to)) {
          edges[{axis, plane}].push_back(edge);
        }
      }
    }
  }
  return edges;
}

TEST(Islands, HaveNoCracksBetweenPieces) {
  const Kit& kit = *islands().model().legend->kit;
  std::size_t checked = 0;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const TileMap map = islands().generate({}, seed).map;
    const Scene scene = scene_of(map);
    for (const auto& [plane, edges] : edges_between_cells(scene, kit.cell)) {
      const bool outer = plane.first != 1 && (plane.second == 0 || plane.second == map.size.width);
      for (const Edge& edge : outer ? std::vector<Edge>{} : edges) {
        const Vec3 point = edge.from * 0.63F + edge.to * 0.37F;
        const auto continues = [&](const Edge& other) {
          const Vec3 run = other.to - other.from;
          return other.instance != edge.instance &&
                 length(point - other.from -
                        run * std::clamp(dot(point - other.from, run) / dot(run, run), 0.0F,
                                         1.0F)) < 1e-3F;
        };
        // An edge inside a piece of several cells needs no neighbour.
        const Box box = bounds_of(scene.instances[edge.instance].mesh->triangles);
        const bool large = box.high.x > 2.1F || box.high.y > 3.1F || box.high.z > 2.1F;
        ASSERT_TRUE(large || std::ranges::any_of(edges, continues))
            << seed << ": " << scene.instances[edge.instance].mesh->name;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 40'000U);
}

}  // namespace
}  // namespace holm::testing
