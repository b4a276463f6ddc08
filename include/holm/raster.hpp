#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace holm {

/// A value for each point of a rectangle, in rows from the north.
template <typename Value>
struct RasterOf {
  RasterOf() = default;
  RasterOf(std::size_t columns, std::size_t rows, Value value = {})
      : width(columns), height(rows), values(columns * rows, value) {}

  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Value> values;

  bool operator==(const RasterOf&) const = default;

  [[nodiscard]] Value& at(std::size_t x, std::size_t y) { return values[y * width + x]; }
  [[nodiscard]] const Value& at(std::size_t x, std::size_t y) const {
    return values[y * width + x];
  }
  [[nodiscard]] std::span<Value> row(std::size_t y) { return {&at(0, y), width}; }
  [[nodiscard]] std::span<const Value> row(std::size_t y) const { return {&at(0, y), width}; }
};

using Raster = RasterOf<float>;

}  // namespace holm
