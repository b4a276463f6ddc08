#pragma once

#include <vector>

#include "tiles/layout.hpp"

namespace holm {

/// The map that a tile for each cell of the layout's grid makes. Its metrics are `metrics` and then
/// those of its mix of tiles.
TileResult solved_result(const TileModel& model, const Layout& layout, std::vector<Tile> tiles,
                         std::vector<Metric> metrics);

}  // namespace holm
