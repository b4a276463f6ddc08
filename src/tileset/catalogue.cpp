#include "tileset/catalogue.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "tileset/shape.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

void check_module(const Module& module, const Module& first, bool turns) {
  if (trim(module.name).empty()) {
    fail("a tile has no name.");
  }
  if (!std::isfinite(module.weight) || module.weight < 0) {
    fail("\"{}\" has the weight {}; it must be 0 or more.", module.name, module.weight);
  }
  const std::size_t distinct = module.symmetry ? std::ranges::max(*module.symmetry) + 1U : 1;
  if (module.images.size() != 1 && module.images.size() != distinct) {
    fail("\"{}\" has {} pictures, not {}.", module.name, module.images.size(), distinct);
  }
  for (const Image& image : module.images) {
    const Image& usual = first.images.front();
    if (image.pixels.empty() || image.pixels.size() != image.width * image.height) {
      fail("\"{}\" has {} pixels in a picture of {}x{}.", module.name, image.pixels.size(),
           image.width, image.height);
    }
    if (image.width != usual.width || image.height != usual.height) {
      fail("\"{}\" is {}x{} pixels, but \"{}\" is {}x{}. All tiles must have one size.",
           module.name, image.width, image.height, first.name, usual.width, usual.height);
    }
    if (turns && image.width != image.height && module.images.size() == 1) {
      fail("\"{}\" is {}x{} pixels, so it cannot turn. Set turn = false, or pass --no-turn.",
           module.name, image.width, image.height);
    }
  }
}

std::array<std::string, kSideCount> oriented_sockets(const Module& module, Orientation orientation,
                                                     Lattice lattice) {
  std::array<std::string, kSideCount> sockets;
  for (const Side side : sides_by_direction(true, lattice)) {
    if (!TileShape(corners_in(lattice), lattice).has(side)) {
      continue;
    }
    const Side moved = orient(side, orientation);
    std::vector<std::string_view> parts = words(module.sockets[index_of(side)]);
    if (is_level(side) && is_reversed(side, orientation)) {
      std::ranges::reverse(parts);
    }
    sockets[index_of(moved)] = fmt::format("{}", fmt::join(parts, " "));
  }
  return sockets;
}

Catalogue::Entry make_entry(const Module& module, Orientation orientation, Lattice lattice) {
  const TileShape shape(corners_in(lattice), lattice);
  const bool drawn = module.symmetry && module.images.size() > 1;
  return {&module, orientation,
          drawn ? module.images[(*module.symmetry)[orientation]]
                : oriented(module.images.front(), shape, orientation),
          oriented_sockets(module, orientation, lattice), shape.oriented(orientation)};
}

bool are_same(const Catalogue::Entry& entry, const Catalogue::Entry& other) {
  if (const auto& symmetry = entry.module->symmetry) {
    return (*symmetry)[entry.orientation] == (*symmetry)[other.orientation];
  }
  return entry.shape == other.shape && entry.sockets == other.sockets && entry.image == other.image;
}

bool turns(const Module& module, const TilesetParams& params, Lattice lattice) {
  return params.turn && (module.turn || is_twisted(params, lattice));
}

TilesOfModule add_tiles(const Module& module, const TilesetParams& params, Catalogue& catalogue) {
  TilesOfModule tiles;
  const Tile first = catalogue.size();
  for (const Orientation orientation :
       allowed_orientations(turns(module, params, catalogue.lattice),
                            module.mirror && params.mirror, catalogue.lattice)) {
    Catalogue::Entry entry = make_entry(module, orientation, catalogue.lattice);
    Tile tile = first;
    while (tile < catalogue.size() && !are_same(entry, catalogue.tiles[tile])) {
      ++tile;
    }
    if (tile == catalogue.size()) {
      catalogue.tiles.push_back(std::move(entry));
    }
    tiles[orientation] = {tile};
  }
  catalogue.weights.resize(catalogue.size(), module.weight / (catalogue.size() - first));
  return tiles;
}

}  // namespace

Catalogue::Catalogue(const Tileset& tileset, const TilesetParams& params)
    : lattice(tileset.lattice), modules(tileset.modules.size()) {
  const std::vector<bool> members =
      members_of(tileset.subsets, names_of(tileset), params.subset, tileset.origin);
  std::set<std::string_view> names;
  for (std::size_t index = 0; index < modules.size(); ++index) {
    const Module& module = tileset.modules[index];
    at_place(module.origin, [&] {
      check_module(module, tileset.modules.front(),
                   lattice == Lattice::kSquares && turns(module, params, lattice));
      if (module.symmetry && lattice != Lattice::kSquares) {
        fail("\"{}\" has the symmetry of a square, so it cannot have another shape.", module.name);
      }
      if (!names.insert(module.name).second) {
        fail("a second tile is named \"{}\".", module.name);
      }
      if (members[index]) {
        modules[index] = add_tiles(module, params, *this);
      }
      if (size() > kMaxDrawnTiles) {
        fail("more than {} tiles, counting turns and mirrors.", kMaxDrawnTiles);
      }
    });
  }
  if (tiles.empty()) {
    at_place(tileset.origin, [] { fail("there are no tiles."); });
  }
}

}  // namespace holm
