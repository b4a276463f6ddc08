#include "holm/tile_map.hpp"

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "holm/kit.hpp"
#include "mesh/geometry.hpp"
#include "tileset/sides.hpp"
#include "tileset/tiling.hpp"

namespace holm {

std::string Legend::label(std::size_t index) const {
  const Entry& entry = entries[index];
  return kind == Kind::kTiles ? entry.name + ' ' + std::to_string(entry.orientation) : entry.name;
}

bool Legend::is_blank(std::size_t index) const {
  return std::ranges::count(entries[index].tags, "blank") > 0 ||
         (kit && entries[index].name == "air");
}

std::optional<std::uint32_t> Legend::blank() const {
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    if (is_blank(index)) {
      return index;
    }
  }
  return std::nullopt;
}

Grid grid_of(const TileMap& map) {
  if (map.surface) {
    return map.surface->grid(map.cube ? map.size.height : 0, map.wrap[1],
                             map.legend->tiling->joints);
  }
  return box_of(map);
}

Grid box_of(const TileMap& map) {
  return map.cube ? Grid::cube(map.size, map.wrap)
                  : Grid::square(map.size.width, map.size.height, map.wrap);
}

Faces faces_of(const TileMap& map) {
  Faces faces = map.surface ? map.surface->faces() : Faces();
  if (map.surface && map.legend->kit && !map.legend->tiling->given) {
    const float edge = edge_of(map.legend->kit->cell.x, map.legend->lattice);
    std::ranges::transform(faces.points, faces.points.begin(),
                           [&](Vec3 point) { return point * edge; });
  }
  return faces;
}

std::uint64_t hash(const TileMap& map) {
  std::uint64_t result =
      hash_of(std::array<std::int32_t, 3>{map.size.width, map.size.height, map.size.depth});
  for (std::size_t entry = 0; map.legend && entry < map.legend->entries.size(); ++entry) {
    result = hash_of(map.legend->label(entry), result);
  }
  return hash_of(map.cells, result);
}

}  // namespace holm
