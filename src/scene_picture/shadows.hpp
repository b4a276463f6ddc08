#pragma once

#include "scene_picture/raster.hpp"

namespace holm {

/// What the sun sees.
class SunShadows {
 public:
  /// `sun` points at the sun. Fewer `pixels` along the map's side give softer shadows.
  SunShadows(const Stage& stage, Vec3 sun, std::size_t pixels);

  /// From 0 in shadow to 1 in the open, on a face that is turned towards the sun.
  [[nodiscard]] float light_at(Vec3 point, Vec3 face_normal) const;

 private:
  View view_;
  Sheet<float> nearest_;
};

/// Ambient occlusion: a point is enclosed as far as it lies below the land around it. Blurred
/// height maps tell that in one look-up each, and without the grain of random rays.
class SkyShadows {
 public:
  explicit SkyShadows(const Stage& stage);

  /// From 0 when enclosed to 1 in the open.
  [[nodiscard]] float light_at(Vec3 point, Vec3 normal) const;

 private:
  struct Surroundings {
    float radius = 0;
    Sheet<float> mean_height;
  };

  View view_;
  float floor_z_;
  std::array<Surroundings, 2> scales_;
};

}  // namespace holm
