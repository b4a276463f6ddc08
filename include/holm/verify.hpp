#pragma once

// Checks of results, by code that shares nothing with the generators. Each returns the first fault
// in a sentence, or nothing if there is none.

#include <optional>
#include <span>
#include <string>

#include "holm/cave.hpp"
#include "holm/design.hpp"
#include "holm/forest.hpp"
#include "holm/grid.hpp"
#include "holm/island.hpp"
#include "holm/rules.hpp"
#include "holm/terrain.hpp"
#include "holm/tile_map.hpp"
#include "holm/tile_model.hpp"

namespace holm {

/// Every pair of neighbours must be allowed.
std::optional<std::string> find_fault(const Grid& grid, const Rules& rules,
                                      std::span<const Tile> tiles);

/// For a tile set, the same. For learnt patterns, every window of the map must be one of them.
std::optional<std::string> find_fault(const TileModel& model, const TileMap& map);

/// The same, but where cells are cut; and the map must obey all of the design but its wishes.
std::optional<std::string> find_fault(const TileModel& model, const TileMap& map,
                                      const Design& design);

/// The same for its map; and it must have the houses and landings asked for, joined by its walk
/// graph.
std::optional<std::string> find_fault(const TileModel& model, const Island& island,
                                      const IslandParams& params);

/// The land must be within 2 points of its share, if one is given. Each river must be unbroken,
/// never rise, and end in the sea, on an earlier river or at the map's edge.
std::optional<std::string> find_fault(const Terrain& terrain, std::optional<double> land = {});

/// Painted cells must be as painted, the exit within reach, and with `connect` all the floor.
std::optional<std::string> find_fault(const Cave& cave, const CaveParams& params,
                                      const CavePaint& paint = {});

/// No trunks may overlap, and no crowns by more than `overlap` unless one is under the other.
std::optional<std::string> find_fault(std::span<const Plant> plants, double overlap = 0);

/// No two may be nearer than `spacing`, unless both are among the first `fixed`.
std::optional<std::string> find_fault(std::span<const Spot> spots, double spacing,
                                      std::size_t fixed = 0);

}  // namespace holm
