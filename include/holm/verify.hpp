#pragma once

// Checks of results, by code that shares nothing with the solver. Each returns the first fault
// in a sentence, or nothing if there is none.

#include <optional>
#include <span>
#include <string>

#include "holm/grid.hpp"
#include "holm/island.hpp"
#include "holm/rules.hpp"
#include "holm/tile_map.hpp"
#include "holm/tile_model.hpp"

namespace holm {

/// Every pair of neighbours must be allowed.
std::optional<std::string> find_fault(const Grid& grid, const Rules& rules,
                                      std::span<const Tile> tiles);

/// For a tile set, the same. For learnt patterns, every window of the map must be one of them.
std::optional<std::string> find_fault(const TileModel& model, const TileMap& map);

/// The same for its map; and it must have the houses and landings asked for, joined by its walk
/// graph.
std::optional<std::string> find_fault(const TileModel& model, const Island& island,
                                      const IslandParams& params);

}  // namespace holm
