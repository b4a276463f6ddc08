#include "render/picture.hpp"

#include <algorithm>

namespace holm {

TileSize tile_size_for_width(const Atlas& atlas, std::size_t width) {
  return {width, std::max<std::size_t>(1, (width * atlas.height + atlas.width / 2) / atlas.width)};
}

std::size_t widest_tile_within(const TileMap& map, std::size_t pixels) {
  const Atlas& atlas = map.legend->atlas;
  const std::size_t by_width = pixels / Picture::columns_of(map);
  const std::size_t by_height = pixels / map.rows() * atlas.width / atlas.height;
  return std::max<std::size_t>(1, std::min(by_width, by_height));
}

Picture::Picture(const TileMap& map, TileSize tile_size, std::span<const std::uint8_t> tiles,
                 std::size_t pixel_bytes)
    : map_(&map),
      tile_size_(tile_size),
      tiles_(tiles),
      tile_row_bytes_(tile_size.width * pixel_bytes),
      row_(columns_of(map) * tile_row_bytes_) {}

std::span<std::uint8_t> Picture::row(std::size_t y) {
  const std::size_t line = y % tile_size_.height;
  std::size_t at = 0;
  for (std::size_t layer = 0; layer < map_->layers(); ++layer, at += tile_row_bytes_) {
    for (const std::uint32_t entry : map_->row(layer, y / tile_size_.height)) {
      std::copy_n(&tiles_[(entry * tile_size_.height + line) * tile_row_bytes_], tile_row_bytes_,
                  &row_[at]);
      at += tile_row_bytes_;
    }
  }
  return row_;
}

}  // namespace holm
