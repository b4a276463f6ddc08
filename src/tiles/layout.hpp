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
    const auto width = static_cast<std::size_t>(blank_.size.width);
    const auto columns = static_cast<std::size_t>(grid_size_.width);
    const auto rows =
        static_cast<std::size_t>(grid_size_.height) * static_cast<std::size_t>(grid_size_.depth);
    for (std::size_t y = 0; y < blank_.layers() * blank_.rows(); ++y) {
      const std::size_t row = std::min(y, rows - 1);
      for (std::size_t x = 0; x < width; ++x) {
        const std::size_t column = std::min(x, columns - 1);
        visit(static_cast<Cell>(row * columns + column), (y - row) * n_ + (x - column));
      }
    }
  }

 private:
  TileMap blank_;
  Size grid_size_;
  std::size_t n_;
};

}  // namespace holm
