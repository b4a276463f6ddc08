// The layers that follow from a terrain's heights and water.

#include <cmath>

#include "base/maths.hpp"
#include "field/raster_ops.hpp"
#include "holm/noise.hpp"
#include "holm/terrain.hpp"
#include "mesh/indexed.hpp"
#include "terrain/layers.hpp"

namespace holm {
namespace terrain {

float span_of(const Terrain& terrain) {
  return terrain.spacing *
         std::sqrt(static_cast<float>((terrain.heights.width - 1) * (terrain.heights.height - 1)));
}

Raster mottle_of(const Terrain& terrain, std::uint64_t key, float share, float gain) {
  const float wavelength = share * span_of(terrain);
  const auto octaves =
      std::bit_width(static_cast<std::uint32_t>(wavelength / (1.5F * terrain.spacing)) | 1U);
  Raster noise(terrain.heights.width, terrain.heights.height);
  fill_with_noise(
      noise, {Random(terrain.seed, key).next(), wavelength, static_cast<int>(octaves), 1, gain}, 0,
      0, terrain.spacing);
  return noise;
}

}  // namespace terrain

namespace {

template <typename Value, typename Find>
RasterOf<Value> for_each_point(const Terrain& terrain, const Find& find) {
  RasterOf<Value> layer(terrain.heights.width, terrain.heights.height);
  for (std::size_t y = 0; y < layer.height; ++y) {
    for (std::size_t x = 0; x < layer.width; ++x) {
      layer.at(x, y) = find(x, y, normal_at(terrain.heights, terrain.spacing, x, y));
    }
  }
  return layer;
}

}  // namespace

RasterOf<Vec3> normals_of(const Terrain& terrain) {
  return for_each_point<Vec3>(terrain,
                              [](std::size_t, std::size_t, Vec3 normal) { return normal; });
}

Raster slopes_of(const Terrain& terrain) {
  return for_each_point<float>(terrain, [](std::size_t, std::size_t, Vec3 normal) {
    return degrees_of(std::sqrt(normal.x * normal.x + normal.z * normal.z), normal.y);
  });
}

// Wet are the banks of fresh water, the floors of valleys, low land, and where most rain falls.
Raster moisture_of(const Terrain& terrain) {
  constexpr double kPoints = 257 * 257;
  const float span = terrain::span_of(terrain);
  const Raster heights = shrunk(terrain.heights, kPoints);
  const Raster water = shrunk(terrain.water, kPoints);
  const float spacing =
      span / std::sqrt(static_cast<float>((heights.width - 1) * (heights.height - 1)));
  BitGrid fresh = above(water, 0.01F);
  std::ranges::transform(fresh.words(),
                         above(blurred(heights, 2), terrain.sea_level + span / 2000).words(),
                         fresh.words().begin(), std::bit_and());
  Raster wet = distances_to(fresh, true);
  const Raster around = blurred(heights, 12);
  for (std::size_t point = 0; point < wet.values.size(); ++point) {
    const float bank = 1 / (1 + wet.values[point] * spacing / (0.02F * span));
    const float valley = (around.values[point] - heights.values[point]) / (0.5F * spacing);
    const float low = smooth_step(terrain.max_height, terrain.sea_level, heights.values[point]);
    wet.values[point] = 0.14F + 0.45F * bank + 0.25F * valley / (1 + std::abs(valley)) +
                        (std::isnan(low) ? 0 : 0.2F * low);
  }
  const Raster broad = resampled(wet, terrain.heights.width, terrain.heights.height);
  Raster moisture = terrain::mottle_of(terrain, 11, 0.2F, 0.55F);
  for (std::size_t point = 0; point < moisture.values.size(); ++point) {
    const float value = broad.values[point] + 0.3F * moisture.values[point];
    moisture.values[point] = terrain.water.values[point] > 0 ? 1 : std::clamp(value, 0.0F, 1.0F);
  }
  return moisture;
}

RasterOf<std::array<std::uint8_t, 4>> surfaces_of(const Terrain& terrain) {
  const float span = terrain::span_of(terrain);
  const float lift = std::min(span / 4096, std::sqrt(span / 4096));
  const Raster mottle = terrain::mottle_of(terrain, 12, 0.04F, 0.7F);
  return for_each_point<std::array<std::uint8_t, 4>>(
      terrain, [&](std::size_t x, std::size_t y, Vec3 normal) {
        const float noise = mottle.at(x, y);
        const float height = terrain.heights.at(x, y);
        const float over_snow = (height - terrain.snow_line) / lift + 45 * noise - 50 * normal.z;
        const float steep = smooth_step(
            0.76F, 0.66F, normal.y + 0.07F * noise - 0.24F * smooth_step(-170, 0, over_snow));
        const float snow = smooth_step(-12, 12, over_snow + 260 * (normal.y - 0.8F));
        const float sand = smooth_step(
            2.4F, 1.5F, (height - terrain.sea_level) / lift + 0.5F * noise + 14 * (1 - normal.y));
        // Each takes its share of what the ones before it leave.
        float left = 255;
        const auto take = [&](float share) {
          const float taken = std::round(left * share);
          left -= taken;
          return static_cast<std::uint8_t>(taken);
        };
        const std::uint8_t snowy = take(snow);
        const std::uint8_t rocky = take(steep);
        const std::uint8_t sandy = take(height < terrain.sea_level ? 1 : sand);
        return std::array{sandy, take(1), rocky, snowy};
      });
}

}  // namespace holm
