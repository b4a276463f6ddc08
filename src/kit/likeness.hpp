#pragma once

#include <array>

#include "kit/piece.hpp"

namespace holm::kit {

/// A few integrals over a piece's coloured surface. Two pieces with equal ones look the same,
/// however they are divided into triangles.
class Likeness {
 public:
  Likeness(const Piece& piece, Orientation orientation, const Frame& frame,
           std::span<const Material> materials);

  [[nodiscard]] bool matches(const Likeness& other) const;

 private:
  std::array<double, 6> moments_{};
  double area_ = 0;
};

}  // namespace holm::kit
