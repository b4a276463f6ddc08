#pragma once

#include "kit/frame.hpp"

namespace holm::kit {

/// For each tile that the map uses: its cell's share of its module, oriented, with sides 1 long.
/// Bending curves a slanting edge, so each that lies in a face of the cell is divided wherever a
/// neighbour could have a vertex. That leaves no cracks.
std::vector<std::vector<Triangle>> tiles_for_bending(const TileMap& map, float edge);

}  // namespace holm::kit
