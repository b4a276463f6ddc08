#pragma once

#include <array>
#include <span>

#include "mesh/geometry.hpp"

namespace holm {

/// What is left of a triangle after cutting by planes along the axes.
class Polygon {
 public:
  explicit Polygon(const Triangle& triangle)
      : points_{triangle.corners[0].position, triangle.corners[1].position,
                triangle.corners[2].position} {}

  /// Keeps the part between `low` and `high` on an axis. Each axis may be cut once.
  void clip(std::size_t axis, float low, float high) {
    cut(axis, low, 1);
    cut(axis, high, -1);
  }

  [[nodiscard]] std::span<const Vec3> points() const { return {points_.data(), count_}; }
  [[nodiscard]] bool empty() const { return count_ < 3; }

 private:
  void cut(std::size_t axis, float plane, float keep);

  /// Each cut adds at most one point, but rounding can make a sliver less than convex.
  std::array<Vec3, 16> points_;
  std::size_t count_ = 3;
};

/// The vertex at a point of a triangle.
Vertex vertex_at(const Triangle& triangle, Vec3 point);

}  // namespace holm
