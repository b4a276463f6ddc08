#include "scene_picture/reflection.hpp"

#include "mesh/colour.hpp"
#include "scene_picture/lighting.hpp"

namespace holm {
namespace {

/// A picture this narrow blurs the image as water would.
constexpr float kWidth = 512;
constexpr Vec3 kNoTint{1, 1, 1};

View upside_down(View view, float level) {
  view.to_picture.shift = view.to_picture.point({0, 2 * level, 0});
  view.to_picture.axes[1] = view.to_picture.axes[1] * -1;
  return view;
}

/// One colour serves for a whole triangle, in an image so faint.
Vec3 tint_of(const Stage& stage, const Facet& facet) {
  const Vec3 centre = (facet.corners[0] + facet.corners[1] + facet.corners[2]) * (1.0F / 3);
  const Vertex point = facet.at(centre.x, centre.y);
  const Scene& scene = stage.scene();

  const Vec3 colour = rgb_of(surface_colour(scene.materials[facet.triangle->material], point));
  const Vec3 lit = tinted(
      colour,
      Lighting::in_the_open(unit(placed_normal(point.normal, scene.instances[facet.id.instance]))));
  return Vec3{0.66F, 0.7F, 0.72F} + lit * 0.8F;
}

void draw_band(const Stage& stage, const View& view, Range rows, Sheet<Vec3>& tints) {
  constexpr float kFadeDepth = 0.2F * kWidth;
  const Slope surface = level_in(view, stage.floor_level());
  Sheet<float> nearest(view.width, rows.size(), -Box::kFar);
  rasterise(stage, view, rows, [&](const Facet& facet, std::span<const Run> runs) {
    if (stage.is_water(facet.triangle->material)) {
      return;
    }
    const Vec3 tint = tint_of(stage, facet);
    for (const Run& run : runs) {
      for (std::size_t x = run.columns.first; x < run.columns.end; ++x) {
        const float depth = surface.at(middle_of(x), middle_of(run.y)) - run.z(x);
        float& z = nearest.at(x, run.y - rows.first);
        if (depth > 0.2F && run.z(x) > z) {
          z = run.z(x);
          tints.at(x, run.y) = mix(tint, kNoTint, std::min(1.0F, depth / kFadeDepth));
        }
      }
    }
  });
}

/// A smooth wave from -1 to 1, which unlike `std::sin` has the same bits on every machine.
float wave(float turns) {
  const float phase = 2 * (turns - std::floor(turns)) - 1;
  return 4 * phase * (1 - std::abs(phase));
}

}  // namespace

Reflection::Reflection(const Stage& stage, const View& camera)
    : scale_(kWidth / static_cast<float>(camera.width)) {
  const View view = upside_down(camera.scaled(scale_), stage.floor_level());
  tints_ = {view.width, view.height, kNoTint};
  for_each_band(stage, view.height, [&](Range rows) { draw_band(stage, view, rows, tints_); });
}

Vec3 Reflection::tint_at(float x, float y) const {
  const float column = x * scale_;
  const float row = y * scale_;
  const float ripple =
      0.4F * wave(row / 4.7F + column / 61) + 0.5F * wave(row / 8.3F - column / 43);
  return tints_.between(column + ripple, row, kNoTint);
}

}  // namespace holm
