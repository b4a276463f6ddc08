#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holm/tile_map.hpp"

namespace holm {

/// The size of a tile in a picture.
struct TileSize {
  std::size_t width;
  std::size_t height;
};

/// The size nearest the atlas's proportions for tiles that are `width` pixels wide.
TileSize tile_size_for_width(const Atlas& atlas, std::size_t width);

/// The widest tiles, of at least one pixel, that keep both sides of the picture within `pixels`.
std::size_t widest_tile_within(const TileMap& map, std::size_t pixels);

/// Draws a map a row of pixels at a time, so that no picture is ever held whole. The layers of a
/// cube map stand side by side, lowest first, with a column of zero bytes between them.
class Picture {
 public:
  /// `tiles` holds a picture of `tile_size` for each legend entry, with `pixel_bytes` a pixel.
  /// It and `map` must outlive this.
  Picture(const TileMap& map, TileSize tile_size, std::span<const std::uint8_t> tiles,
          std::size_t pixel_bytes);

  [[nodiscard]] std::size_t width() const { return columns_of(*map_) * tile_size_.width; }
  [[nodiscard]] std::size_t height() const { return map_->rows() * tile_size_.height; }

  /// Valid until the next call.
  std::span<std::uint8_t> row(std::size_t y);

  /// The picture's width in tiles.
  static std::size_t columns_of(const TileMap& map) {
    return (static_cast<std::size_t>(map.size.width) + 1) * map.layers() - 1;
  }

 private:
  const TileMap* map_;
  TileSize tile_size_;
  std::span<const std::uint8_t> tiles_;
  std::size_t tile_row_bytes_;
  std::vector<std::uint8_t> row_;
};

}  // namespace holm
