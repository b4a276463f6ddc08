// One set of laws for every surface.

#include "holm/surface.hpp"

#include <cmath>
#include <map>
#include <set>

#include "support/problems.hpp"

namespace holm::testing {
namespace {

struct Sample {
  std::string name;
  Surface surface;
  /// Points less edges plus faces: 1 for a disc and 2 for a sphere.
  int euler;
  /// How many cells may meet at a point within it.
  std::set<int> meeting;
};

std::vector<Sample> all_surfaces() {
  const Faces house{{{0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 0, 0}, {0.5F, 0, -0.87F}},
                    {0, 1, 2, 3, 3, 2, 4},
                    {0, 4, 7}};
  std::vector<Sample> all{{"mesh", Surface::from_faces(house), 1, {}}};
  for (int size = 1; size <= 9; ++size) {
    for (unsigned kind = 0; kind < 4; ++kind) {
      all.push_back(
          {"hex", Surface::hexagons(size, 10 - size, {kind / 2 == 1, kind % 2 == 1}), 1, {3}});
      all.push_back({"irregular", Surface::irregular(4 * size, 20, kind), 1, {3, 4, 5}});
    }
    all.push_back({"triangle", Surface::triangles(size + 1, 10 - size), 1, {6}});
    all.push_back({"sphere", Surface::sphere(size), 2, {5, 6}});
  }
  return all;
}

std::pair<std::uint32_t, std::uint32_t> edge_of(const Faces& faces, Cell cell, int side) {
  const auto index = static_cast<std::size_t>(side);
  return {faces[cell][index], faces[cell][(index + 1) % faces[cell].size()]};
}

TEST(Surfaces, NeighboursAreTheFacesThatShareAnEdge) {
  for (const auto& [name, surface, euler, meeting] : all_surfaces()) {
    const Faces faces = surface.faces();
    ASSERT_EQ(faces.size(), surface.cells()) << name;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Link> owners;
    for (Cell cell = 0; cell < faces.size(); ++cell) {
      for (int side = 0; side < surface.sides_of(cell); ++side) {
        owners[edge_of(faces, cell, side)] = {cell, side};
      }
    }
    std::set<std::uint32_t> rim;
    std::map<std::uint32_t, int> counts;
    int ends = 0;
    for (const auto& [edge, link] : owners) {
      const auto other = owners.find({edge.second, edge.first});
      ASSERT_EQ(surface.link(link.cell, link.side), other == owners.end() ? Link() : other->second)
          << name;
      ends += other == owners.end() ? 2 : 1;
      ++counts[edge.first];
      if (other == owners.end()) {
        rim.insert(edge.first);
      }
    }
    EXPECT_EQ(std::ssize(faces.points) - ends / 2 + faces.size(), euler) << name;
    for (const auto& [point, count] : counts) {
      ASSERT_TRUE(rim.contains(point) || meeting.contains(count)) << name << ": " << count;
    }
  }
}

TEST(Surfaces, FacesAreConvexAndAnticlockwiseWithSidesNearOne) {
  for (const Sample& sample : all_surfaces()) {
    const Faces faces = sample.surface.faces();
    for (Cell cell = 0; cell < faces.size(); ++cell) {
      const Vec3 up = sample.euler == 2 ? faces.middle(cell) : Vec3{0, 1, 0};
      for (int side = 0; side < sample.surface.sides_of(cell); ++side) {
        const Vec3 a = faces.points[edge_of(faces, cell, side).first];
        const Vec3 b = faces.points[edge_of(faces, cell, side).second];
        const Vec3 c =
            faces.points[edge_of(faces, cell, (side + 1) % sample.surface.sides_of(cell)).second];
        const Vec3 u{b.x - a.x, b.y - a.y, b.z - a.z};
        const Vec3 v{c.x - b.x, c.y - b.y, c.z - b.z};
        ASSERT_GT(up.x * (u.y * v.z - u.z * v.y) + up.y * (u.z * v.x - u.x * v.z) +
                      up.z * (u.x * v.y - u.y * v.x),
                  0.2)
            << sample.name;
        ASSERT_NEAR(std::hypot(u.x, u.y, u.z), 1, sample.name == "irregular" ? 0.6 : 0.2)
            << sample.name;
      }
    }
  }
}

std::vector<Joint> all_joints(const Surface& surface) {
  std::vector<Joint> joints = surface.joints();
  joints.push_back({surface.sides(), surface.sides() + 1});
  return joints;
}

TEST(Surfaces, GridsHaveTheirLinksOnEveryStorey) {
  std::vector<Sample> all = all_surfaces();
  all.push_back({"wrapped", Surface::hexagons(4, 6, {}, kTorus), 0, {}});
  all.push_back({"wrapped", Surface::hexagons(2, 5, {true, true}, kTorus), 0, {}});
  all.push_back({"wrapped", Surface::triangles(6, 2, kTorus), 0, {}});
  for (const Sample& sample : all) {
    const Surface& surface = sample.surface;
    const Grid grid = surface.grid(3, false, all_joints(surface));
    for (Cell cell = 0; cell < grid.cells(); ++cell) {
      const auto [x, y, z] = grid.position(cell);
      for (int side = 0; side < surface.sides(); ++side) {
        Link link = surface.link(static_cast<Cell>(x + surface.width() * z), side);
        if (const auto other = static_cast<int>(link.cell); link.cell != kNoCell) {
          link.cell = grid.cell_at(other % surface.width(), y, other / surface.width());
          ASSERT_EQ(grid.link(link.cell, link.side), (Link{cell, side})) << sample.name;
        }
        ASSERT_EQ(grid.link(cell, side), link) << sample.name;
      }
      ASSERT_EQ(grid.link(cell, surface.sides()).cell, y < 2 ? grid.cell_at(x, y + 1, z) : kNoCell);
    }
  }
}

}  // namespace
}  // namespace holm::testing
