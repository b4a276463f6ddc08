#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grid/orientation.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// The most tiles, turns and mirrors included, in a set of pictures. Its rules are about pairs.
inline constexpr Tile kMaxDrawnTiles = 16384;

/// A tile set's modules, turned and mirrored into tiles.
struct Catalogue {
  struct Entry {
    const Module* module;
    Orientation orientation;
    Image image;
    /// By `Side` of the tile as oriented, with single spaces between the words.
    std::array<std::string, 6> sockets;
  };

  /// For each orientation of a module: its tile, unless that orientation or the module is left out.
  using TilesOfModule = std::array<std::optional<Tile>, kOrientations>;

  Catalogue(const Tileset& tileset, const TilesetParams& params);

  [[nodiscard]] Tile size() const { return static_cast<Tile>(tiles.size()); }

  std::vector<Entry> tiles;
  std::vector<double> weights;
  std::vector<TilesOfModule> modules;
};

/// The indices of the modules whose name matches a pattern. Throws `Error` if there is none.
std::vector<std::size_t> find_modules(const Tileset& tileset, std::string_view pattern);

/// Reads `NAME` or `NAME K`. A module's own name may end in a number, and then is taken whole.
std::pair<std::string_view, std::optional<Orientation>> split_orientation(const Tileset& tileset,
                                                                          std::string_view text);

}  // namespace holm
