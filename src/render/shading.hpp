#pragma once

// Light for maps, from the north-west as in print.

#include "holm/raster.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "mesh/indexed.hpp"

namespace holm {

inline constexpr Vec3 kMapSun{-0.62F, 0.6F, -0.5F};

/// How far each point lies under the edge of the shadows, which falls by `fall` from one column to
/// the next. Nothing is lower than `floor`.
inline Raster shadow_depths(const Raster& heights, float fall, float floor) {
  Raster tops = heights;
  Raster depths(heights.width, heights.height);
  for (std::size_t y = 1; y < heights.height; ++y) {
    for (std::size_t x = 1; x < heights.width; ++x) {
      const float top = mix(tops.at(x - 1, y), tops.at(x - 1, y - 1), kMapSun.z / kMapSun.x) - fall;
      const float ground = std::max(heights.at(x, y), floor);
      depths.at(x, y) = std::max(0.0F, top - ground);
      tops.at(x, y) = std::max(top, ground);
    }
  }
  return depths;
}

/// About white on open, level ground. `shadow` takes away the sun, and `sky` scales the rest.
inline Vec3 map_light(Vec3 normal, float shadow, float sky) {
  return Vec3{0.76F, 0.7F, 0.58F} *
             (std::max(0.0F, dot(normal, kMapSun)) / kMapSun.y * (1 - shadow)) +
         Vec3{0.29F, 0.35F, 0.47F} * ((0.55F + 0.45F * normal.y) * sky);
}

}  // namespace holm
