#pragma once

#include "holm/kit.hpp"

namespace holm::kit {

/// The middle of the bottom of a map's cell.
Vec3 position_in(const TileMap& map, Cell cell);

/// Where the module of the tile in a cell stands.
Instance instance_in(const TileMap& map, Cell cell);

}  // namespace holm::kit
