#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "base/maths.hpp"
#include "grid/orientation.hpp"
#include "holm/scene.hpp"

namespace holm {

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline bool is_finite(Vec3 point) { return std::isfinite(point.x + point.y + point.z); }

inline Vec3 mean_of(std::span<const Vec3> points) {
  Vec3 sum;
  for (const Vec3 point : points) {
    sum = sum + point;
  }
  return sum * (1 / static_cast<float>(points.size()));
}

/// Of length 1; straight up for a vector too short to have a direction.
inline Vec3 unit(Vec3 a) { return length(a) > 1e-18F ? a * (1 / length(a)) : Vec3{0, 1, 0}; }

/// Axes 0, 1 and 2 are x, y and z.
inline float& along(Vec3& a, std::size_t axis) { return *std::array{&a.x, &a.y, &a.z}[axis]; }
inline float along(const Vec3& a, std::size_t axis) { return std::array{a.x, a.y, a.z}[axis]; }

/// Points out of the front, and is twice as long as the triangle's area.
inline Vec3 area_normal(const Triangle& triangle) {
  const Vec3 first = triangle.corners[0].position;
  return cross(triangle.corners[1].position - first, triangle.corners[2].position - first);
}

/// As in `Instance::orientation`.
inline Vec3 orient(Vec3 a, Orientation orientation) {
  for (std::size_t twelfth = 0; twelfth < orientation / 8; ++twelfth) {
    constexpr float kCosine = std::numbers::sqrt3_v<float> / 2;
    a = {a.x * kCosine + a.z / 2, a.y, a.z * kCosine - a.x / 2};
  }
  for (std::size_t turn = 0; turn < turns_of(orientation); ++turn) {
    a = {a.z, a.y, -a.x};
  }
  return is_mirrored(orientation) ? Vec3{-a.x, a.y, a.z} : a;
}

/// Which way the instance turns a direction of its mesh.
inline Vec3 turned(Vec3 a, const Instance& instance) {
  if (instance.yaw != 0) {
    const auto [cosine, sine] = cos_and_sin(instance.yaw);
    a = {a.x * cosine + a.z * sine, a.y, a.z * cosine - a.x * sine};
  }
  return orient(a, static_cast<Orientation>(instance.orientation));
}

/// The same with its scale, for the way from the mesh's origin to a point.
inline Vec3 placed_offset(Vec3 a, const Instance& instance) {
  return turned({a.x, a.y * instance.stretch, a.z}, instance) * instance.scale;
}

/// The same for a normal. Its length is kept unless the instance is stretched.
inline Vec3 placed_normal(Vec3 a, const Instance& instance) {
  return turned({a.x, a.y / instance.stretch, a.z}, instance);
}

/// Where the instance puts a triangle of its mesh. A mirrored one keeps its front outwards.
inline Triangle placed(Triangle triangle, const Instance& instance) {
  const auto orientation = static_cast<Orientation>(instance.orientation);
  for (Vertex& corner : triangle.corners) {
    corner.position = placed_offset(corner.position, instance) + instance.position;
    corner.normal = placed_normal(corner.normal, instance);
  }
  if (is_mirrored(orientation)) {
    std::swap(triangle.corners[1], triangle.corners[2]);
  }
  return triangle;
}

struct Box {
  static constexpr float kFar = std::numeric_limits<float>::max();

  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};

  void add(Vec3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  void add(const Triangle& triangle) {
    for (const Vertex& corner : triangle.corners) {
      add(corner.position);
    }
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 extent() const { return high - low; }
};

inline Box bounds_of(std::span<const Triangle> triangles) {
  Box box;
  for (const Triangle& triangle : triangles) {
    box.add(triangle);
  }
  return box;
}

}  // namespace holm
