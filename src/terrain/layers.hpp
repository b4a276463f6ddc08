#pragma once

#include "holm/terrain.hpp"

namespace holm::terrain {

/// The side of a square of the map's area, in metres.
float span_of(const Terrain& terrain);

/// Noise over the map, whose largest features are `share` of its span.
Raster mottle_of(const Terrain& terrain, std::uint64_t key, float share, float gain);

}  // namespace holm::terrain
