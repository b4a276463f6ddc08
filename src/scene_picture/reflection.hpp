#pragma once

#include "scene_picture/raster.hpp"

namespace holm {

/// The land's faint, rippled image in the sea.
class Reflection {
 public:
  Reflection(const Stage& stage, const View& camera);

  /// What to multiply the sea's colour by at a place in the camera's picture.
  [[nodiscard]] Vec3 tint_at(float x, float y) const;

 private:
  float scale_;
  Sheet<Vec3> tints_;
};

}  // namespace holm
