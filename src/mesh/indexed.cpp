#include "mesh/indexed.hpp"

#include "mesh/geometry.hpp"

namespace holm {
namespace {

Triangle triangle_at(const IndexedMesh& mesh, std::size_t first) {
  const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[first + index]]; };
  return {{corner(0), corner(1), corner(2)}, mesh.material};
}

}  // namespace

void set_smooth_normals(IndexedMesh& mesh) {
  std::vector<Vec3> sums(mesh.vertices.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const Vec3 normal = area_normal(triangle_at(mesh, first));
    for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
      sums[vertex] = sums[vertex] + normal;
    }
  }
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    mesh.vertices[vertex].normal = unit(sums[vertex]);
  }
}

void join_as_grid(IndexedMesh& mesh, std::size_t first, std::size_t columns) {
  const auto row = static_cast<std::uint32_t>(columns);
  for (auto west = static_cast<std::uint32_t>(first); west + row < mesh.vertices.size();
       west += row) {
    for (std::uint32_t corner = west; corner + 1 < west + row; ++corner) {
      mesh.indices.insert(mesh.indices.end(), {corner, corner + row, corner + 1, corner + 1,
                                               corner + row, corner + row + 1});
    }
  }
}

Vec3 normal_at(const Raster& heights, float spacing, std::size_t x, std::size_t y) {
  const std::size_t west = x - std::min<std::size_t>(x, 1);
  const std::size_t east = std::min(x + 1, heights.width - 1);
  const std::size_t north = y - std::min<std::size_t>(y, 1);
  const std::size_t south = std::min(y + 1, heights.height - 1);
  return unit(
      Vec3{(heights.at(west, y) - heights.at(east, y)) / static_cast<float>(east - west), spacing,
           (heights.at(x, north) - heights.at(x, south)) / static_cast<float>(south - north)});
}

Mesh triangles_of(const IndexedMesh& mesh) {
  Mesh loose{mesh.name, {}};
  loose.triangles.reserve(mesh.indices.size() / 3);
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    loose.triangles.push_back(triangle_at(mesh, first));
  }
  return loose;
}

}  // namespace holm
