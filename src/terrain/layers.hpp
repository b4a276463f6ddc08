#pragma once

#include "holm/terrain.hpp"

namespace holm::terrain {

/// From the points on either side, which are `spacing` apart.
Vec3 normal_at(const Raster& heights, float spacing, std::size_t x, std::size_t y);

/// The side of a square of the map's area, in metres.
float span_of(const Terrain& terrain);

/// Noise over the map, whose largest features are `share` of its span.
Raster mottle_of(const Terrain& terrain, std::uint64_t key, float share, float gain);

}  // namespace holm::terrain
