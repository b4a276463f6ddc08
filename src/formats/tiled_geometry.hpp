#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "formats/tiled_map.hpp"

namespace holm {

/// Of the chunks that an infinite map is stored in.
inline constexpr int kTiledChunkSide = 16;

/// Where the chunk that holds this column or row starts.
constexpr int chunk_start(int at) {
  return at - (at % kTiledChunkSide + kTiledChunkSide) % kTiledChunkSide;
}

/// Where Tiled draws the cells of a map, in pixels.
class TiledGeometry {
 public:
  using Point = std::array<std::int64_t, 2>;

  explicit TiledGeometry(const TiledFrame& frame)
      : shape_(frame.shape), tile_{frame.tile_width, frame.tile_height}, step_(tile_) {
    const std::optional<Stagger> stagger = frame.stagger();
    if (!stagger) {
      return;
    }
    const pugi::xml_node root = frame.root();
    along_ = stagger->columns ? 0 : 1;
    shifted_ = stagger->even ? 0 : 1;
    tile_ = {std::max(2, tile_[0] / 2 * 2), std::max(2, tile_[1] / 2 * 2)};
    const int side = shape_ == TiledFrame::Shape::kHexagonal
                         ? std::clamp(root.attribute("hexsidelength").as_int(), 0, tile_[along_])
                         : 0;
    step_ = tile_;
    step_[along_] = (tile_[along_] - side) / 2 + side;
    tip_ = (tile_[along_] - side) / 2;
  }

  [[nodiscard]] Point picture_size(Point cells) const {
    if (shape_ == TiledFrame::Shape::kIsometric) {
      return {(cells[0] + cells[1]) * tile_[0] / 2, (cells[0] + cells[1]) * tile_[1] / 2};
    }
    Point size{cells[0] * step_[0], cells[1] * step_[1]};
    if (shape_ != TiledFrame::Shape::kOrthogonal) {
      size[along_] += tip_;
      size[1 - along_] += cells[along_] > 1 ? tile_[1 - along_] / 2 : 0;
    }
    return size;
  }

  /// The bottom-left corner of the box around a cell, on a map of this many rows.
  [[nodiscard]] Point foot(Point cell, std::int64_t rows) const {
    if (shape_ == TiledFrame::Shape::kIsometric) {
      return {(cell[0] - cell[1] + rows - 1) * tile_[0] / 2,
              (cell[0] + cell[1] + 2) * tile_[1] / 2};
    }
    Point point{cell[0] * step_[0], cell[1] * step_[1] + tile_[1]};
    if (shape_ != TiledFrame::Shape::kOrthogonal && cell[along_] % 2 == shifted_) {
      point[1 - along_] += tile_[1 - along_] / 2;
    }
    return point;
  }

  /// From one cell to the next, in the units of objects' positions.
  [[nodiscard]] std::array<int, 2> object_step() const {
    return shape_ == TiledFrame::Shape::kIsometric ? std::array{tile_[1], tile_[1]} : step_;
  }

 private:
  TiledFrame::Shape shape_;
  std::array<int, 2> tile_;
  std::array<int, 2> step_;
  /// The axis along which every other line of cells is shifted, and which of them are.
  std::size_t along_ = 1;
  int shifted_ = 1;
  /// How far the last line reaches past its step.
  int tip_ = 0;
};

}  // namespace holm
