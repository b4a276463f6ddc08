#include "holm/tile_model.hpp"

#include <fmt/format.h>

namespace holm {

std::string TileModel::tile_name(Tile tile) const {
  if (!learnt()) {
    return legend->label(tile);
  }
  const Origin origin = origins[tile];
  return fmt::format("pattern {} ({} {},{})", tile, sample_names[origin.sample], origin.x,
                     origin.y);
}

}  // namespace holm
