#pragma once

#include <vector>

#include "holm/image.hpp"
#include "holm/terrain.hpp"

namespace holm {

/// A pixel for each point. Without `shaded`, it is a texture for an engine to light.
Image draw_terrain(const Terrain& terrain, bool shaded, const Control& control = {});

/// From the south-east, in three dimensions.
Image view_terrain(const Terrain& terrain, std::size_t width, const Control& control);

/// Generates again with the seed of `terrain`, and draws the agents at work, and then the result.
std::vector<Image> film_terrain(const TerrainGenerator& generator, const Terrain& terrain,
                                const Control& control);

}  // namespace holm
