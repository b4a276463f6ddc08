// A point of a tile is a mix of its cell's corners, and rises along the same mix of their normals.
// On a side, that depends only on the side's two corners, so neighbours agree there.

#include "kit/bending.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "kit/seams.hpp"
#include "tileset/tiling.hpp"

namespace holm::kit {
namespace {

constexpr std::size_t kMostTriangles = 12'000'000;

struct Prism {
  /// From a tile whose sides are 1 long.
  [[nodiscard]] Vec3 at(Vec3 point) const {
    constexpr float kRise = std::numbers::inv_sqrt3_v<float>;
    const float east = 0.5F + point.x;
    const float south = 0.5F + point.z;
    const float base = 1.0F / 3 + point.z * kRise;
    const std::array shares = corners == 3
                                  ? std::array{base + point.x, 1 - 2 * base, base - point.x, 0.0F}
                                  : std::array{east * south, east * (1 - south),
                                               (1 - east) * (1 - south), (1 - east) * south};
    Vec3 sum;
    for (std::size_t corner = 0; corner < corners; ++corner) {
      sum = sum + (feet[corner] + rises[corner] * point.y) * shares[corner];
    }
    return sum;
  }

  /// `at` is linear along each axis, so its differences are its derivatives.
  [[nodiscard]] Vertex bent(Vertex vertex) const {
    const Vec3 point = vertex.position;
    vertex.position = at(point);
    const Vec3 x = at(point + Vec3{1, 0, 0}) - vertex.position;
    const Vec3 y = at(point + Vec3{0, 1, 0}) - vertex.position;
    const Vec3 z = at(point + Vec3{0, 0, 1}) - vertex.position;
    vertex.normal = unit(cross(y, z) * vertex.normal.x + cross(z, x) * vertex.normal.y +
                         cross(x, y) * vertex.normal.z);
    return vertex;
  }

  std::size_t corners = 0;
  std::array<Vec3, 4> feet{};
  std::array<Vec3, 4> rises{};
};

/// For each point, the normal of the faces around it, as long as a side usually is.
std::vector<Vec3> rises_of(const Faces& faces) {
  std::vector<Vec3> rises(faces.points.size());
  double total = 0;
  for (Cell cell = 0; cell < faces.size(); ++cell) {
    const std::span<const std::uint32_t> face = faces[cell];
    for (std::size_t corner = 0; corner < face.size(); ++corner) {
      const Vec3 next = faces.points[face[(corner + 1) % face.size()]] - faces.points[face[corner]];
      const Vec3 last =
          faces.points[face[(corner + face.size() - 1) % face.size()]] - faces.points[face[corner]];
      rises[face[corner]] = rises[face[corner]] + unit(cross(next, last));
      total += length(next);
    }
  }
  const auto side = static_cast<float>(total / static_cast<double>(faces.corners.size()));
  std::ranges::transform(rises, rises.begin(), [&](Vec3 sum) { return unit(sum) * side; });
  return rises;
}

/// Calls `visit(cell of the surface, storey, tile)` for each cell that shows something.
template <typename Visit>
void for_each_module(const TileMap& map, const Visit& visit) {
  const auto width = static_cast<Cell>(map.size.width);
  const auto storeys = static_cast<Cell>(map.layers());
  for (Cell cell = 0; cell < map.cells.size(); ++cell) {
    if (!map.legend->kit->module_of(map.cells[cell]).mesh->triangles.empty()) {
      visit(cell % width + width * (cell / width / storeys),
            static_cast<float>(cell / width % storeys), map.cells[cell]);
    }
  }
}

std::vector<Instance> turned_instances(const TileMap& map, const Faces& faces) {
  const Kit& kit = *map.legend->kit;
  std::vector<Instance> instances;
  for_each_module(map, [&](Cell cell, float storey, Tile tile) {
    const bool points_south =
        faces[cell].size() == 3 && faces.points[faces[cell][1]].z > faces.points[faces[cell][0]].z;
    instances.push_back(
        {kit.module_of(tile).mesh, faces.middle(cell) + Vec3{0, storey * kit.cell.y, 0},
         static_cast<int>(compose(static_cast<Orientation>(kit.tiles[tile].orientation),
                                  points_south ? 2 : 0))});
  });
  return instances;
}

std::vector<Instance> bent_instances(const TileMap& map, const Faces& faces, float edge) {
  const Kit& kit = *map.legend->kit;
  const std::vector<std::vector<Triangle>> tiles = tiles_for_bending(map, edge);
  std::vector<std::size_t> counts(kit.modules.size());
  for_each_module(map, [&](Cell cell, float /*storey*/, Tile tile) {
    counts[kit.tiles[tile].module] += tiles[tile].size();
    if (faces[cell].size() > 4) {
      fail("face {} has {} corners, but meshes can be bent only into triangles and quads.", cell,
           faces[cell].size());
    }
  });
  if (const std::size_t all = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
      all > kMostTriangles) {
    fail(
        "the bent meshes would have {} triangles, and the most is {}. Make a smaller map, or write "
        ".json.",
        all, kMostTriangles);
  }
  const std::vector<Vec3> rises = rises_of(faces);
  std::vector<Mesh> meshes(kit.modules.size());
  for_each_module(map, [&](Cell cell, float storey, Tile tile) {
    Prism prism{faces[cell].size()};
    for (std::size_t corner = 0; const std::uint32_t point : faces[cell]) {
      prism.rises[corner] = rises[point];
      prism.feet[corner++] = faces.points[point] + rises[point] * (storey * kit.cell.y / edge);
    }
    std::vector<Triangle>& triangles = meshes[kit.tiles[tile].module].triangles;
    triangles.reserve(counts[kit.tiles[tile].module]);
    for (Triangle triangle : tiles[tile]) {
      std::ranges::for_each(triangle.corners, [&](Vertex& corner) { corner = prism.bent(corner); });
      triangles.push_back(triangle);
    }
  });
  std::vector<Instance> instances;
  for (std::size_t module = 0; module < meshes.size(); ++module) {
    if (counts[module] > 0) {
      meshes[module].name = kit.modules[module].name();
      instances.push_back({std::make_shared<const Mesh>(std::move(meshes[module])), {}});
    }
  }
  return instances;
}

}  // namespace

std::vector<Instance> instances_on_surface(const TileMap& map) {
  if (!map.surface->has_faces()) {
    fail("a graph has no shape, so its map has no scene. Write .csv or .json.");
  }
  const Faces faces = faces_of(map);
  return map.surface->in_rows()
             ? turned_instances(map, faces)
             : bent_instances(map, faces, edge_of(map.legend->kit->cell.x, map.legend->lattice));
}

}  // namespace holm::kit
