#pragma once

#include "mesh/colour.hpp"
#include "scene_picture/shadows.hpp"

namespace holm {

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
