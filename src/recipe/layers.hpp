#pragma once

// The layers of results that several steps give.

#include <algorithm>

#include "recipe/job.hpp"

namespace holm {

std::vector<LayerName> terrain_layers();
Layer layer_of(const std::shared_ptr<const Terrain>& terrain, std::string_view name);

/// The map, a kit's scene, and a mask for each name and tag.
std::vector<LayerName> map_layers(const Legend& legend);

/// A grey PNG. Black to white is 0 to 1, or as much more as the values need.
void save_layer(const Raster& values, const Path& path, const Control& control);

/// Sets the layers, the tiles and the print of a result.
void offer_map(const std::shared_ptr<const TileMap>& map, Made& made);

/// `value` of about 256 cells, spread evenly over a rectangle.
template <typename Value>
std::string print_of(std::size_t width, std::size_t height, const Value& value) {
  constexpr std::size_t kSide = 16;
  const std::size_t rows = std::min(height, kSide);
  const std::size_t columns = std::min(width, kSide * kSide / rows);
  const std::size_t step = (width << 16U) / columns;
  std::string print(rows * columns, '\0');
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t y = (2 * row + 1) * height / (2 * rows);
    for (std::size_t column = 0; column < columns; ++column) {
      print[row * columns + column] =
          static_cast<char>(value((column * step + step / 2) >> 16U, y));
    }
  }
  return print;
}

}  // namespace holm
