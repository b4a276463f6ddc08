#pragma once

#include "holm/kit.hpp"

namespace holm::kit {

/// The instances of a map that lies on a surface. Hexagons and triangles in rows are only turned.
/// Elsewhere each module's cells are bent into one mesh.
std::vector<Instance> instances_on_surface(const TileMap& map);

}  // namespace holm::kit
