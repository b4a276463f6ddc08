#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace holm {

/// The middle of a pixel, along one side of a picture.
inline float middle_of(std::size_t pixel) {
  return static_cast<float>(static_cast<int>(pixel)) + 0.5F;
}

/// A value for each pixel of a picture.
template <typename Value>
struct Sheet {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Value> values;

  Sheet() = default;
  Sheet(std::size_t columns, std::size_t rows, Value fill)
      : width(columns), height(rows), values(columns * rows, fill) {}

  [[nodiscard]] Value& at(std::size_t x, std::size_t y) { return values[y * width + x]; }
  [[nodiscard]] const Value& at(std::size_t x, std::size_t y) const {
    return values[y * width + x];
  }

  /// A blend of the four nearest pixels, or `outside` if any is missing.
  [[nodiscard]] Value between(float x, float y, Value outside) const {
    const bool inside =
        x >= 0.5F && y >= 0.5F && x < middle_of(width - 1) && y < middle_of(height - 1);
    if (!inside) {
      return outside;
    }
    const auto left = static_cast<std::size_t>(x - 0.5F);
    const auto top = static_cast<std::size_t>(y - 0.5F);
    const float across = x - middle_of(left);
    const float down = y - middle_of(top);
    const Value upper = at(left, top) * (1 - across) + at(left + 1, top) * across;
    const Value lower = at(left, top + 1) * (1 - across) + at(left + 1, top + 1) * across;
    return upper * (1 - down) + lower * down;
  }
};

}  // namespace holm
