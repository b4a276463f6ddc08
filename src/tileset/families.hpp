#pragma once

#include <vector>

#include "holm/tile_model.hpp"

namespace holm {

/// Whether the model's tiles are patterns of legend entries, and not the entries themselves.
bool has_patterns(const TileModel& model);

/// The first tile of each module, and then the number of tiles. A pattern is its own module.
std::vector<Tile> module_starts(const TileModel& model);

/// Tiles that can be neighbours, directly or through others, are a family, and a map has tiles of
/// one family only. Says for each tile whether it is in the one with the most modules. Only the
/// tiles that are `counted` count.
std::vector<bool> largest_family(const TileModel& model, const std::vector<bool>& counted);

}  // namespace holm
