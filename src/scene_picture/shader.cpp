#include "scene_picture/shader.hpp"

#include "mesh/colour.hpp"

namespace holm {
namespace {

constexpr Vec3 kUp{0, 1, 0};
constexpr Vec3 kMist{0.8F, 0.85F, 0.85F};

/// Light changes slowly across a pixel but a texture need not, so it is read at several places.
Vec3 mean_texture_colour(const Shader::Surface& surface, std::span<const Vec3> samples) {
  Vec3 sum;
  float weight = 0;
  for (std::size_t index = 0; index < samples.size(); index += 2) {
    const Vertex point = surface.facet.at(samples[index].x, samples[index].y);
    sum = sum + rgb_of(surface_colour(*surface.material, point));
    ++weight;
  }
  return sum * (1 / weight);
}

}  // namespace

Shader::Shader(const Stage& stage, const View& camera, std::size_t picture_width)
    : stage_(&stage), camera_(camera), lighting_(stage, picture_width) {
  if (stage.has_sea()) {
    reflection_.emplace(stage, camera);
  }
}

Shader::Surface Shader::surface(FacetId id) const {
  if (id == FacetId{}) {
    return {};
  }
  const Scene& scene = stage_->scene();
  const Instance& instance = scene.instances[id.instance];
  const Facet facet(scene, id, camera_.to_picture.of(instance));

  const Vec3 front = unit(placed_normal(area_normal(*facet.triangle), instance));
  return {facet, &scene.materials[facet.triangle->material], &instance,
          facet.shows_back ? front * -1 : front, stage_->is_water(facet.triangle->material)};
}

Vec3 Shader::shade(const Surface& surface, std::span<const Vec3> samples) const {
  const Vec3 seen = mean_of(samples);
  if (surface.material == nullptr) {
    return shade_floor(rgb_of(stage_->floor_colour()), seen);
  }
  const Vertex vertex = surface.facet.at(seen.x, seen.y);
  const Vec3 colour = surface.material->texture ? mean_texture_colour(surface, samples)
                                                : rgb_of(surface_colour(*surface.material, vertex));
  const Vec3 point = camera_.to_scene(seen);

  // Water in the scene must look just like the floor that continues it, but a waterfall or a pond
  // on a hill is no part of the sea.
  const float pixels_above_floor = (point.y - stage_->floor_level()) * camera_.zoom;
  if (surface.is_water && pixels_above_floor < 0.005F * middle_of(camera_.width)) {
    return shade_floor(colour, seen);
  }
  const Vec3 front = unit(placed_normal(vertex.normal, *surface.instance));
  const Vec3 normal = surface.facet.shows_back ? front * -1 : front;
  return tinted(colour, lighting_.at(point, normal, surface.face_normal));
}

Vec3 Shader::shade_floor(Vec3 colour, Vec3 seen) const {
  // The floor's shadows are pale, so that they set off the land without competing with it.
  const Vec3 light = mix(lighting_.at(camera_.to_scene(seen), kUp, kUp), {1, 1, 1}, 0.3F);
  if (!reflection_) {
    return tinted(colour, light);
  }
  const Vec3 water = tinted(tinted(colour, light), reflection_->tint_at(seen.x, seen.y));
  const float distance = 1 - seen.y / middle_of(camera_.height);
  return mix(water, kMist, 0.55F * distance * distance * distance);
}

}  // namespace holm
