#pragma once

#include <span>

#include "holm/random.hpp"
#include "island/stock.hpp"

namespace holm::island {

/// The areas that can be reached from the plots, which are its first nodes, and the landings among
/// them.
WalkGraph walk_graph(const TileMap& map, const Grid& grid, std::span<const Cell> plots);

/// Makes the scene of an island that has its map and walk graph: the theme's colours, a house on
/// each plot, and tufts along the brinks.
void dress(Island& island, std::span<const Cell> plots, Random& random);

}  // namespace holm::island
