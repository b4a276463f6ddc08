#include "holm/tile_model.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {

std::string TileModel::tile_name(Tile tile) const {
  if (!learnt()) {
    return legend->label(tile);
  }
  const Origin origin = origins[tile];
  return fmt::format("pattern {} ({} {},{}{})", tile, sample_names[origin.sample], origin.x,
                     origin.y, cube() ? fmt::format(",{}", origin.z) : "");
}

Tile TileModel::tile_named(std::string_view name) const {
  std::vector<std::string> labels;
  for (Tile tile = 0; !learnt() && tile < rules.tiles(); ++tile) {
    labels.push_back(legend->label(tile));
    if (labels.back() == name || labels.back() == fmt::format("{} 0", name)) {
      return tile;
    }
  }
  const std::vector<std::string_view> known(labels.begin(), labels.end());
  fail("No tile is named \"{}\". {}", name, suggest(name, known));
}

}  // namespace holm
