#pragma once

#include <vector>

#include "holm/image.hpp"
#include "holm/terrain.hpp"

namespace holm {

/// A pixel for each point. Without `shaded`, it is a texture for an engine to light.
Image draw_terrain(const Terrain& terrain, bool shaded, const Control& control = {});

inline constexpr Rgba kOpenSea{44, 92, 136, 255};

/// A texture whose sea fades to that at the edge, from where a picture can carry it on.
Image colours_to_open_sea(const Terrain& terrain, const Control& control);

/// For a picture in three dimensions, with `origin` at the origin.
Scene view_of(const Terrain& terrain, Vec3 origin, const Control& control);

/// Generates again with the seed of `terrain`, and draws the agents at work, and then the result.
std::vector<Image> film_terrain(const TerrainGenerator& generator, const Terrain& terrain,
                                const Control& control);

}  // namespace holm
