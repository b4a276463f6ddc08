#pragma once

// The layers of results that several steps give.

#include "recipe/job.hpp"

namespace holm {

std::vector<LayerName> terrain_layers();
Layer layer_of(const std::shared_ptr<const Terrain>& terrain, std::string_view name);

/// The map, a kit's scene, and a mask for each name and tag.
std::vector<LayerName> map_layers(const Legend& legend);

/// Sets the layers, the tiles and the print of a result.
void offer_map(const std::shared_ptr<const TileMap>& map, Made& made);

/// `value` of about 256 cells, spread evenly over a rectangle.
std::string print_of(std::size_t width, std::size_t height,
                     const std::function<std::size_t(std::size_t, std::size_t)>& value);

}  // namespace holm
