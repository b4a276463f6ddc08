#include "mesh/polygon.hpp"

namespace holm {

void Polygon::cut(std::size_t axis, float plane, float keep) {
  const auto depth = [&](Vec3 point) { return (along(point, axis) - plane) * keep; };
  if (std::ranges::all_of(points(), [&](Vec3 point) { return depth(point) >= 0; })) {
    return;
  }
  const std::array old = points_;
  const std::size_t count = count_;
  count_ = 0;
  for (std::size_t i = 0; i < count && count_ + 2 <= points_.size(); ++i) {
    const Vec3 from = old[i];
    const Vec3 to = old[(i + 1) % count];
    if (depth(from) >= 0) {
      points_[count_++] = from;
    }
    if (depth(from) * depth(to) < 0) {
      Vec3 crossing = from + (to - from) * (depth(from) / (depth(from) - depth(to)));
      along(crossing, axis) = plane;
      points_[count_++] = crossing;
    }
  }
}

Vertex vertex_at(const Triangle& triangle, Vec3 point) {
  const Vec3 normal = area_normal(triangle);
  Vertex mixed{point, {}, {0, 0}, {0, 0, 0, 0}};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 opposite = cross(triangle.corners[(i + 1) % 3].position - point,
                                triangle.corners[(i + 2) % 3].position - point);
    const float share =
        dot(normal, normal) > 0 ? dot(opposite, normal) / dot(normal, normal) : 1.0F / 3;
    const Vertex& corner = triangle.corners[i];
    mixed.normal = mixed.normal + corner.normal * share;
    for (std::size_t k = 0; k < mixed.uv.size(); ++k) {
      mixed.uv[k] += corner.uv[k] * share;
    }
    for (std::size_t k = 0; k < mixed.colour.size(); ++k) {
      mixed.colour[k] += corner.colour[k] * share;
    }
  }
  return mixed;
}

}  // namespace holm
