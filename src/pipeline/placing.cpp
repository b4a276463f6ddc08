#include <map>

#include "field/raster_ops.hpp"
#include "holm/layer.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

/// Calls `visit` with the bounds of each triangle.
template <typename Visit>
void for_each_box(const Scene& scene, const Visit& visit) {
  for (const Instance& instance : scene.instances) {
    for (const Triangle& triangle : instance.mesh->triangles) {
      Box box;
      for (const Vertex& corner : triangle.corners) {
        box.add(placed_offset(corner.position, instance) + instance.position);
      }
      visit(box);
    }
  }
}

}  // namespace

Scene placed_at(Scene scene, Vec3 middle, float scale) {
  Box whole;
  for_each_box(scene, [&](const Box& box) {
    whole.add(box.low);
    whole.add(box.high);
  });
  const Vec3 own{(whole.low.x + whole.high.x) / 2, 0, (whole.low.z + whole.high.z) / 2};
  for (Instance& instance : scene.instances) {
    instance.position = (instance.position - own) * scale + middle;
    instance.scale *= scale;
  }
  for (Marker& marker : scene.markers) {
    marker.position = (marker.position - own) * scale + middle;
  }
  return scene;
}

BitGrid footprint_of(const Scene& scene, const Terrain& terrain) {
  BitGrid covered(terrain.heights.width, terrain.heights.height);
  const Vec3 middle = middle_of(terrain);
  for_each_box(scene, [&](const Box& box) {
    const Vec3 low = (box.low + middle) * (1 / terrain.spacing);
    const Vec3 high = (box.high + middle) * (1 / terrain.spacing);
    const auto [left, right] =
        points_between(std::floor(low.x), std::ceil(high.x), covered.width());
    const auto [top, bottom] = points_between(std::floor(low.z), std::ceil(high.z), covered.rows());
    for (std::size_t y = top; y < bottom && left < right; ++y) {
      covered.set_run(left, right, y);
    }
  });
  return covered;
}

void add_scene(Scene& scene, const Scene& more) {
  const auto first_material = static_cast<std::uint32_t>(scene.materials.size());
  scene.materials.insert(scene.materials.end(), more.materials.begin(), more.materials.end());
  scene.markers.insert(scene.markers.end(), more.markers.begin(), more.markers.end());
  std::map<const Mesh*, std::shared_ptr<Mesh>> copies;
  for (const Instance& instance : more.instances) {
    std::shared_ptr<Mesh>& copy = copies[instance.mesh.get()];
    if (!copy) {
      copy = std::make_shared<Mesh>(*instance.mesh);
      for (Triangle& triangle : copy->triangles) {
        triangle.material += first_material;
      }
    }
    scene.instances.emplace_back(instance).mesh = copy;
  }
}

}  // namespace holm
