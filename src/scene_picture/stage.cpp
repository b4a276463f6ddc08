#include "scene_picture/stage.hpp"

#include <unordered_map>

#include "mesh/colour.hpp"

namespace holm {
namespace {

float least_alpha(const Material& material) {
  std::uint8_t least = 255;
  if (material.texture) {
    for (const Rgba texel : material.texture->image.pixels) {
      least = std::min(least, texel.a);
    }
  }
  return material.colour[3] * static_cast<float>(least) / 255;
}

Box finite_bounds(const Mesh& mesh) {
  Box box;
  for (const Triangle& triangle : mesh.triangles) {
    for (const Vertex& corner : triangle.corners) {
      if (is_finite(corner.position)) {
        box.add(corner.position);
      }
    }
  }
  return box;
}

constexpr Transform kUnchanged{{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}, {}};

}  // namespace

Stage::Stage(const Scene& scene, const Control& control) : scene_(&scene), control_(&control) {
  for (const Material& material : scene.materials) {
    const bool is_sea = scene.sea_material == traits_.size();
    const bool water = is_sea || (has_sea() && holm::is_water(material));
    traits_.push_back({water, least_alpha(material)});
  }
  measure_instances();
  if (scene.floats) {
    floor_level_ -= 8 * length(land_bounds(kUnchanged).extent());
  }
  if (has_sea()) {
    floor_level_ = scene.sea_level;
    find_sea_colour();
  }
}

void Stage::measure_instances() {
  std::unordered_map<const Mesh*, Box> of_mesh;
  Box whole;
  for (const Instance& instance : scene_->instances) {
    const auto [known, is_new] = of_mesh.try_emplace(instance.mesh.get());
    if (is_new && instance.mesh) {
      known->second = finite_bounds(*instance.mesh);
    }
    Box& box = boxes_.emplace_back();
    if (!known->second.empty()) {
      const Transform place = kUnchanged.of(instance);
      const auto [low, high] = known->second;
      for (const Vec3 corner :
           {low, high, Vec3{low.x, low.y, high.z}, Vec3{high.x, low.y, low.z}}) {
        box.add(place.point(corner));
      }
      whole.add(box.low);
    }
  }
  floor_level_ = whole.empty() ? 0 : whole.low.y;
}

// A texture or vertex colours may tint the sea, so the floor copies its most north-westerly point.
void Stage::find_sea_colour() {
  const std::uint32_t sea = scene_->sea_material.value_or(0);
  Vertex outermost;
  float least = Box::kFar;
  for (std::size_t index = 0; index < boxes_.size() && !cancelled(); ++index) {
    if (boxes_[index].empty() || boxes_[index].low.x + boxes_[index].low.z >= least) {
      continue;
    }
    const Instance& instance = scene_->instances[index];
    for (const Triangle& triangle : instance.mesh->triangles) {
      if (triangle.material != sea) {
        continue;
      }
      for (const Vertex& corner : placed(triangle, instance).corners) {
        if (corner.position.x + corner.position.z < least) {
          least = corner.position.x + corner.position.z;
          outermost = corner;
        }
      }
    }
  }
  floor_colour_ = surface_colour(scene_->materials.at(sea), outermost);
}

bool Stage::may_have_holes(const Triangle& triangle) const {
  const auto& [a, b, c] = triangle.corners;
  const float least = std::min({a.colour[3], b.colour[3], c.colour[3]});
  return least * traits_[triangle.material].least_alpha < kCutOut;
}

Box Stage::land_bounds(const Transform& turn) const {
  Box bounds;
  for (std::size_t index = 0; index < boxes_.size() && !cancelled(); ++index) {
    if (boxes_[index].empty()) {
      continue;
    }
    const Instance& instance = scene_->instances[index];
    const Transform place = turn.of(instance);
    const float waterline =
        (floor_level_ - instance.position.y) / (instance.scale * instance.stretch);
    for (const Triangle& triangle : instance.mesh->triangles) {
      if (is_water(triangle.material)) {
        continue;
      }
      for (const Vertex& corner : triangle.corners) {
        const auto [x, y, z] = corner.position;
        const Vec3 seen = place.point({x, std::max(y, waterline), z});
        if (is_finite(seen)) {
          bounds.add(seen);
        }
      }
    }
  }
  return bounds;
}

bool Stage::may_reach(std::size_t instance, const View& view, float top, float bottom) const {
  const Box& box = boxes_[instance];
  if (box.empty()) {
    return false;
  }
  const auto& [x, y, z] = view.to_picture.axes;
  const Vec3 half = box.extent() * 0.5F;
  const float middle = view.to_picture.point(box.low + half).y;
  const float reach = dot(half, {std::abs(x.y), std::abs(y.y), std::abs(z.y)});
  return middle + reach >= top && middle - reach <= bottom;
}

}  // namespace holm
