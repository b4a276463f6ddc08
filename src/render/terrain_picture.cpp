#include "render/terrain_picture.hpp"

#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "field/image_ops.hpp"
#include "field/raster_ops.hpp"
#include "render/shading.hpp"

#include "terrain/layers.hpp"

namespace holm {
namespace {

constexpr Rgba kDeepSea{20, 66, 116, 255};

class Painter {
 public:
  Painter(const Terrain& terrain, bool shaded)
      : terrain_(&terrain),
        lift_(std::min(terrain::span_of(terrain) / 4096,
                       std::sqrt(terrain::span_of(terrain) / 4096))),
        surfaces_(surfaces_of(terrain)),
        moisture_(moisture_of(terrain)),
        mottle_(terrain::mottle_of(terrain, 13, 0.03F, 0.72F)) {
    if (shaded) {
      shadows_ = shadow_depths(terrain.heights, 0.6F * terrain.spacing, terrain.sea_level);
      around_ = resampled(blurred(shrunk(terrain.heights, 257 * 257), 6), terrain.heights.width,
                          terrain.heights.height);
    }
  }

  [[nodiscard]] Rgba pixel(std::size_t x, std::size_t y) const {
    const bool sea = terrain_->heights.at(x, y) < terrain_->sea_level;
    // A heightmap's sea is often flat black, which is not meant to be a shoal.
    const bool bedless = sea && terrain_->sea_level - terrain_->min_height < 0.2F * lift_;
    const float depth = bedless ? 25 : terrain_->water.at(x, y) / lift_;
    const Vec3 normal = normal_at(terrain_->heights, terrain_->spacing, x, y);
    const Vec3 ground =
        tinted(ground_colour(x, y), light(x, y, sea ? unit(normal + Vec3{0, 1, 0}) : normal));
    const Vec3 shallows = linear({88, 190, 190, 255});
    const Vec3 fresh =
        mix(linear({74, 152, 184, 255}), linear({40, 102, 146, 255}), depth / (depth + 4));
    // A river takes on the sea's colour as it nears its level.
    const float salt =
        smooth_step(2.5F, 0, (terrain_->heights.at(x, y) - terrain_->sea_level) / lift_);
    const Vec3 water =
        sea ? mix(mix(shallows, linear({36, 122, 162, 255}), smooth_step(1, 12, depth)),
                  linear(kDeepSea), depth / (depth + 45))
            : mix(fresh, shallows, 0.9F * salt);
    const float cover = sea ? 0.45F + 0.54F * depth / (depth + 0.9F)
                            : smooth_step(0, 0.6F, depth) * (1 - 0.25F * salt);
    return opaque(mix(ground, tinted(water, mix(light(x, y, {0, 1, 0}), {1, 1, 1}, 0.65F)), cover));
  }

 private:
  [[nodiscard]] Vec3 ground_colour(std::size_t x, std::size_t y) const {
    const float noise = mottle_.at(x, y);
    const float wet = moisture_.at(x, y);
    const float high =
        smooth_step(-330, -60, (terrain_->heights.at(x, y) - terrain_->snow_line) / lift_);
    const Vec3 meadow = mix(linear({178, 176, 104, 255}), linear({112, 154, 78, 255}),
                            smooth_step(0.2F, 0.55F, wet + 0.06F * noise));
    const float woods =
        smooth_step(0.5F, 0.58F, wet + 0.17F * noise - 0.2F * high) *
        smooth_step(2, 7, (terrain_->heights.at(x, y) - terrain_->sea_level) / lift_);
    const Vec3 green = mix(mix(meadow, linear({146, 140, 96, 255}), high),
                           linear({62, 112, 66, 255}) * (1 + 0.3F * noise), 0.85F * woods);
    const std::array colours{
        linear({230, 212, 162, 255}), green,
        mix(linear({148, 138, 122, 255}), linear({140, 138, 138, 255}), high) * (1 + 0.14F * noise),
        linear({244, 246, 250, 255})};
    Vec3 sum;
    for (std::size_t kind = 0; kind < colours.size(); ++kind) {
      sum = sum + colours[kind] * (static_cast<float>(surfaces_.at(x, y)[kind]) / 255);
    }
    return sum;
  }

  [[nodiscard]] Vec3 light(std::size_t x, std::size_t y, Vec3 normal) const {
    if (shadows_.values.empty()) {
      return {1, 1, 1};
    }
    const float hollow = (around_.at(x, y) - terrain_->heights.at(x, y)) / (25 * lift_);
    return map_light(normal, 0.7F * smooth_step(0, 22 * lift_, shadows_.at(x, y)),
                     1 - 0.4F * hollow / (1 + std::abs(hollow)));
  }

  const Terrain* terrain_;
  float lift_;
  RasterOf<std::array<std::uint8_t, 4>> surfaces_;
  Raster moisture_;
  Raster mottle_;
  Raster shadows_;
  Raster around_;
};

/// `terrain` with other heights, at their size, and no water but the sea.
Terrain dry_with(const Terrain& terrain, Raster heights, float above_sea) {
  Terrain other;
  other.seed = terrain.seed;
  other.spacing = terrain.spacing * static_cast<float>(terrain.heights.width - 1) /
                  static_cast<float>(heights.width - 1);
  other.snow_line = terrain.snow_line - terrain.sea_level;
  other.max_height = terrain.max_height - terrain.sea_level;
  other.water = heights;
  for (std::size_t point = 0; point < heights.values.size(); ++point) {
    heights.values[point] -= above_sea;
    other.water.values[point] = std::max(0.0F, -heights.values[point]);
  }
  other.heights = std::move(heights);
  return other;
}

}  // namespace

Image draw_terrain(const Terrain& terrain, bool shaded, const Control& control) {
  const Painter painter(terrain, shaded);
  Image image{terrain.heights.width, terrain.heights.height,
              std::vector<Rgba>(terrain.heights.values.size())};
  run_each(image.height, control.threads, [&](std::size_t y) {
    for (std::size_t x = 0; x < image.width && !control.cancelled(); ++x) {
      image.pixels[y * image.width + x] = painter.pixel(x, y);
    }
  });
  return image;
}

std::vector<Image> film_terrain(const TerrainGenerator& generator, const Terrain& terrain,
                                const Control& control) {
  constexpr std::size_t kFrames = 44;
  constexpr int kFading = 6;
  const Raster result = shrunk(terrain.heights, 384 * 384);
  const auto actions =
      static_cast<std::size_t>(std::ranges::find(terrain.metrics, "actions", &Metric::name)->value);
  std::vector<Image> frames;
  Raster last = dry_with(terrain, result, terrain.sea_level).heights;
  std::vector<Point> agents;
  std::size_t seen = 0;
  (void)generator.generate(terrain.seed, {control.cancel, {}, control.threads},
                           [&](const Land& land, const Crew& /*crew*/, const Agent& agent) {
                             agents.push_back(agent.at);
                             if (++seen * kFrames / actions == frames.size()) {
                               return;
                             }
                             last = land.heights(result.width, result.height, control);
                             const Terrain unfinished = dry_with(terrain, last, 0);
                             frames.push_back(draw_terrain(unfinished, true, control));
                             for (const Point at : std::exchange(agents, {})) {
                               draw_dot(frames.back(), at.x / unfinished.spacing,
                                        at.y / unfinished.spacing, 2, {232, 72, 48, 255});
                             }
                           });
  // Erosion fades in, and then the lakes and rivers.
  Terrain finished = dry_with(terrain, result, terrain.sea_level);
  const Raster water = resampled(terrain.water, result.width, result.height);
  for (int step = 1; step <= kFading; ++step) {
    Raster between = last;
    std::ranges::transform(
        last.values, finished.heights.values, between.values.begin(),
        [&](float from, float to) { return mix(from, to, static_cast<float>(step) / kFading); });
    frames.push_back(draw_terrain(dry_with(terrain, std::move(between), 0), true, control));
  }
  finished.water = water;
  frames.push_back(draw_terrain(finished, true, control));
  return frames;
}

}  // namespace holm
