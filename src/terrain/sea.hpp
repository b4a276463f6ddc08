#pragma once

#include "holm/bit_grid.hpp"
#include "holm/raster.hpp"

namespace holm::terrain {

/// What is above `level`, and the ponds in it: waters too small to be seas that touch no edge.
BitGrid land_with_ponds(const Raster& heights, float level);

/// The level at which that is about `share` of the map; or without `ponds`, the land alone is.
float level_for(const Raster& heights, double share, bool ponds = true);

/// From the shore, in points: above 0 on land and below it at sea.
Raster shore_distances(const BitGrid& land);

}  // namespace holm::terrain
