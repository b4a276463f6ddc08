#pragma once

// How rules, subsets and settings name modules and their tiles, in tile sets and kits alike.

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "grid/orientation.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// The most tiles, turns and mirrors included, in a tile set or kit. Their rules are about pairs.
inline constexpr Tile kMaxDrawnTiles = 16384;

/// For each orientation of a module, a tile for each of its cells; none if it is left out.
using TilesOfModule = std::array<std::vector<Tile>, kAllOrientations>;

using Names = std::span<const std::string_view>;

std::vector<std::string_view> names_of(const Tileset& tileset);

std::vector<Orientation> allowed_orientations(bool turn, bool mirror, Lattice lattice);

/// For each tile, the one that it becomes after the lattice's least turn; `UINT32_MAX` if none.
std::vector<Tile> turned_tiles(std::span<const TilesOfModule> modules, Tile tiles, Lattice lattice);

/// The indices of the names that match a pattern. Throws `Error` if there is none.
std::vector<std::size_t> find_modules(Names names, std::string_view pattern);

/// Reads `NAME` or `NAME K`. A module's own name may end in a number, and then is taken whole.
std::pair<std::string_view, std::optional<Orientation>> split_orientation(
    Names names, std::string_view text, Lattice lattice = Lattice::kSquares);

/// For each module, whether the subset called `wanted` has it. With no name, all.
std::vector<bool> members_of(std::span<const Subset> subsets, Names names, std::string_view wanted,
                             std::string_view origin);

}  // namespace holm
