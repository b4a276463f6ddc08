#include <cmath>

#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "mesh/indexed.hpp"
#include "render/terrain_picture.hpp"

#include "terrain/mesh.hpp"

namespace holm {
namespace {

enum Materials : std::uint8_t { kGround, kSea };

/// A wall of earth down to `floor`, under each edge of the triangle that lies on the map's edge.
void add_skirts(Triangle triangle, Vec3 far, float floor, Mesh& mesh) {
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vec3 a = triangle.corners[corner].position;
    const Vec3 b = triangle.corners[(corner + 1) % 3].position;
    if ((a.x == far.x && b.x == far.x) || (a.z == far.z && b.z == far.z)) {
      const Vec3 out = a.x == b.x ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
      const auto at = [&](Vec3 point, float height) {
        return Vertex{{point.x, height, point.z}, out, {}, to_linear({134, 112, 92, 255})};
      };
      mesh.triangles.push_back({{at(b, b.y), at(a, a.y), at(a, floor)}, kGround});
      mesh.triangles.push_back({{at(b, b.y), at(a, floor), at(b, floor)}, kGround});
    }
  }
}

}  // namespace

Image colours_to_open_sea(const Terrain& terrain, const Control& control) {
  Image image = draw_terrain(terrain, false, control);
  const float margin = 0.06F * static_cast<float>(std::max(image.width, image.height));
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const auto inward =
          static_cast<float>(std::min({x, image.width - 1 - x, y, image.height - 1 - y}));
      if (inward < margin && terrain.heights.at(x, y) < terrain.sea_level) {
        Rgba& pixel = image.pixels[y * image.width + x];
        pixel = opaque(mix(linear(pixel), linear(kOpenSea), smooth_step(margin, 0, inward)));
      }
    }
  }
  return image;
}

Scene view_of(const Terrain& terrain, Vec3 origin, const Control& control) {
  const terrain::Piece whole{0, 0, terrain.heights.width, terrain.heights.height};
  IndexedMesh ground = terrain::ground_mesh(
      terrain, whole, divide_up<std::size_t>(std::max(whole.width, whole.height) - 1, 512), true);
  const Image colours = colours_to_open_sea(terrain, control);
  const Vec3 far = ground.vertices.back().position;
  for (Vertex& vertex : ground.vertices) {
    const auto [east, up, south] = vertex.position;
    const auto point = [&](float metres) {
      return static_cast<std::size_t>(std::lround(metres / terrain.spacing));
    };
    const bool sea = terrain.heights.at(point(east), point(south)) < terrain.sea_level;
    const Vec3 colour = linear(colours.pixels[point(south) * colours.width + point(east)]);
    vertex.colour = {colour.x, colour.y, colour.z, 1};
    vertex.position.y = sea ? terrain.sea_level : up;
  }
  Scene scene{{{"ground"}, {"sea"}}, {}, {}, {}, terrain.sea_level};
  if (terrain.min_height < terrain.sea_level) {
    scene.sea_material = kSea;
  }
  Mesh mesh = triangles_of(ground);
  for (std::size_t index = 0; index < ground.indices.size() / 3; ++index) {
    Triangle& triangle = mesh.triangles[index];
    if (std::ranges::all_of(triangle.corners, [&](const Vertex& corner) {
          return corner.position.y == terrain.sea_level;
        })) {
      triangle.material = kSea;
    } else {
      add_skirts(triangle, far, std::max(terrain.min_height, terrain.sea_level), mesh);
    }
  }
  scene.instances.push_back({std::make_shared<const Mesh>(std::move(mesh)), origin * -1});
  return scene;
}

}  // namespace holm
