#pragma once

#include <array>
#include <vector>

#include "holm/random.hpp"

namespace holm::island {

/// The shape that an island aims for: the storey of the ground at each corner of its cells.
class Relief {
 public:
  static constexpr int kSea = -1;

  /// One piece of land, clear of the edges, with ground on up to `storeys` storeys.
  Relief(int width, int depth, int storeys, Random& random);

  /// Corners count from 0 to the width and the depth. Beyond them is sea.
  [[nodiscard]] int at(int x, int z) const {
    return x < 0 || z < 0 || x > width_ || z > depth_ ? kSea : levels_[index(x, z)];
  }

  /// North-west, north-east, south-west, south-east.
  [[nodiscard]] std::array<int, 4> around(int x, int z) const {
    return {at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)};
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] int highest() const;

 private:
  [[nodiscard]] std::size_t index(int x, int z) const {
    return static_cast<std::size_t>(z) * static_cast<std::size_t>(width_ + 1) +
           static_cast<std::size_t>(x);
  }

  void draw_outline(Random& random);
  void keep_largest_land();
  [[nodiscard]] std::vector<int> steps_from_sea() const;
  void raise_hills(int storeys, Random& random);
  void remove_diagonals();

  int width_;
  int depth_;
  std::vector<int> levels_;
};

}  // namespace holm::island
