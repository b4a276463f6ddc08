#pragma once

#include <algorithm>
#include <cstddef>

#include "holm/tiles.hpp"

namespace holm {

/// How a map lies over the solver's grid. Along an axis that does not wrap, the last pattern
/// supplies the last `n` cells of the map, so the grid is shorter.
class Layout {
 public:
  /// Throws `Error` if the size or the wrapping does not suit the model.
  Layout(const TileModel& model, const MapParams& params);

  [[nodiscard]] Grid grid() const;

  /// Throws `Error` if a solver was made for a map of another size.
  void check_matches(const Grid& grid) const;

  /// With no cells yet.
  [[nodiscard]] const TileMap& blank_map() const { return blank_; }

  /// Calls `visit(cell of the grid, place in its pattern)` for each cell of the map, in order.
  template <typename Visit>
  void for_each_source(const Visit& visit) const {
    const auto length = [](int value) { return static_cast<std::size_t>(value); };
    const std::size_t width = length(blank_.size.width);
    const std::size_t columns = length(grid_size_.width);
    const std::size_t rows = length(grid_size_.height);
    for (std::size_t z = 0; z < length(blank_.size.depth); ++z) {
      const std::size_t slice = std::min(z, length(grid_size_.depth) - 1);
      for (std::size_t y = 0; y < length(blank_.size.height); ++y) {
        const std::size_t row = std::min(y, rows - 1);
        for (std::size_t x = 0; x < width; ++x) {
          const std::size_t column = std::min(x, columns - 1);
          visit(static_cast<Cell>((slice * rows + row) * columns + column),
                ((z - slice) * n_ + (y - row)) * n_ + (x - column));
        }
      }
    }
  }

 private:
  TileMap blank_;
  Size grid_size_;
  std::size_t n_;
  /// Patterns lie in rows and columns, even over hexagons.
  bool learnt_;
};

}  // namespace holm
