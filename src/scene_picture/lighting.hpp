#pragma once

#include "scene_picture/shadows.hpp"

namespace holm {

// Colours without alpha are held as a `Vec3` of linear red, green and blue.

inline Vec3 rgb_of(const LinearColour& colour) { return {colour[0], colour[1], colour[2]}; }
inline Vec3 tinted(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// A warm sun in the south-west and a cool sky, which add up to white on open, level ground.
class Lighting {
 public:
  Lighting(const Stage& stage, std::size_t picture_width);

  /// `normal` may be smoothed; `face_normal` is the triangle's own.
  [[nodiscard]] Vec3 at(Vec3 point, Vec3 normal, Vec3 face_normal) const;

  /// The light where nothing is in the way.
  [[nodiscard]] static Vec3 in_the_open(Vec3 normal);

 private:
  SunShadows sun_;
  SkyShadows sky_;
};

}  // namespace holm
