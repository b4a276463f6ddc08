#include "scene_picture/view.hpp"

namespace holm {
namespace {

Transform times(const Transform& transform, float factor) {
  const auto& [x, y, z] = transform.axes;
  return {{x * factor, y * factor, z * factor}, transform.shift * factor};
}

}  // namespace

Transform Transform::of(const Instance& instance) const {
  const auto moved = [&](Vec3 axis) { return direction(placed_offset(axis, instance)); };
  return {{moved({1, 0, 0}), moved({0, 1, 0}), moved({0, 0, 1})}, point(instance.position)};
}

View View::scaled(float factor) const {
  const auto side = [factor](std::size_t pixels) {
    return static_cast<std::size_t>(std::ceil(static_cast<float>(pixels) * factor));
  };
  return {times(to_picture, factor), side(width), side(height), zoom * factor};
}

Transform facing(Vec3 eye) {
  const Vec3 near = unit(eye);
  const bool overhead = near.x == 0 && near.z == 0;
  const Vec3 right = overhead ? Vec3{1, 0, 0} : unit(cross({0, 1, 0}, near));
  const Vec3 down = cross(right, near);
  return {
      {Vec3{right.x, down.x, near.x}, Vec3{right.y, down.y, near.y}, Vec3{right.z, down.z, near.z}},
      {}};
}

View framed(const Transform& turn, const Box& bounds, std::size_t width, std::size_t height,
            float share) {
  const Vec3 picture{static_cast<float>(width), static_cast<float>(height), 0};
  const Vec3 extent = bounds.empty() ? Vec3{} : bounds.extent();
  const Vec3 centre = bounds.empty() ? Vec3{} : bounds.low + extent * 0.5F;
  const float units_per_pixel = std::max(extent.x / picture.x, extent.y / picture.y);
  const float zoom = units_per_pixel > 1e-12F ? share / units_per_pixel : 1;

  View view{times(turn, zoom), width, height, zoom};
  view.to_picture.shift = picture * 0.5F - centre * zoom;
  return view;
}

Slope level_in(const View& view, float height) {
  return Slope::through(view.to_picture.point({0, height, 0}), view.to_picture.axes[1]);
}

}  // namespace holm
