#pragma once

#include <array>

#include <string>

#include <vector>

#include "tileset/naming.hpp"
#include "tileset/sides.hpp"

namespace holm {

/// A tile set's modules, turned and mirrored into tiles.
struct Catalogue {
  struct Entry {
    const Module* module;
    Orientation orientation;
    Image image;
    /// By `Side` of the tile as oriented, with single spaces between the words.
    std::array<std::string, kSideCount> sockets;
    TileShape shape;
  };

  Catalogue(const Tileset& tileset, const TilesetParams& params);

  [[nodiscard]] Tile size() const { return static_cast<Tile>(tiles.size()); }

  Lattice lattice;
  std::vector<Entry> tiles;
  std::vector<double> weights;
  std::vector<TilesOfModule> modules;
};

}  // namespace holm
