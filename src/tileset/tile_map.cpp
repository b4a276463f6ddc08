#include "holm/tile_map.hpp"

#include <algorithm>
#include <array>

#include "base/hash.hpp"

namespace holm {

std::string Legend::label(std::size_t index) const {
  const Entry& entry = entries[index];
  return kind == Kind::kTiles ? entry.name + ' ' + std::to_string(entry.orientation) : entry.name;
}

bool Legend::is_blank(std::size_t index) const {
  return std::ranges::count(entries[index].tags, "blank") > 0 || (kit && entries[index].name == "air");
}

std::optional<std::uint32_t> Legend::blank() const {
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    if (is_blank(index)) {
      return index;
    }
  }
  return std::nullopt;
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
