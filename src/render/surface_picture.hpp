#pragma once

#include "holm/tile_map.hpp"

namespace holm {

/// A map of pictures on a surface, seen from above, with each bent into its cell. A tile is about
/// `tile_pixels` wide, or less if the picture would be too large. Storeys lie over each other.
Image draw_surface(const TileMap& map, std::size_t tile_pixels);

}  // namespace holm
