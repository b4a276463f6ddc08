#pragma once

#include <array>
#include <cstddef>

#include "mesh/geometry.hpp"

namespace holm {

/// A linear map and then a shift.
struct Transform {
  /// Where the three axes go.
  std::array<Vec3, 3> axes;
  Vec3 shift;

  [[nodiscard]] Vec3 direction(Vec3 a) const {
    return axes[0] * a.x + axes[1] * a.y + axes[2] * a.z;
  }
  [[nodiscard]] Vec3 point(Vec3 a) const { return direction(a) + shift; }

  /// The same for points of the instance's mesh.
  [[nodiscard]] Transform of(const Instance& instance) const;
};

/// An orthographic camera. In its picture x runs right, y down and z towards the camera, all
/// three in pixels.
struct View {
  Transform to_picture;
  std::size_t width = 0;
  std::size_t height = 0;
  /// Pixels for each unit of the scene.
  float zoom = 1;

  /// The point of the scene that lands at `seen`.
  [[nodiscard]] Vec3 to_scene(Vec3 seen) const {
    const Vec3 offset = seen - to_picture.shift;
    const auto& [x, y, z] = to_picture.axes;
    return Vec3{dot(x, offset), dot(y, offset), dot(z, offset)} * (1 / (zoom * zoom));
  }

  /// The same picture with `factor` times the pixels along each side.
  [[nodiscard]] View scaled(float factor) const;
};

/// Turns the scene to face a camera that lies towards `eye`. From straight above, north is up.
Transform facing(Vec3 eye);

/// Centres `bounds`, measured after `turn`, in a picture; they take at most `share` of each side.
View framed(const Transform& turn, const Box& bounds, std::size_t width, std::size_t height,
            float share);

/// The z of a plane across a picture.
struct Slope {
  float origin = 0;
  float per_x = 0;
  float per_y = 0;

  /// Through `point` and square to `normal`, whose z must not be 0.
  static Slope through(Vec3 point, Vec3 normal) {
    const float per_x = -normal.x / normal.z;
    const float per_y = -normal.y / normal.z;
    return {point.z - per_x * point.x - per_y * point.y, per_x, per_y};
  }
  [[nodiscard]] float at(float x, float y) const { return origin + per_x * x + per_y * y; }
};

/// The level plane at `height`.
Slope level_in(const View& view, float height);

}  // namespace holm
