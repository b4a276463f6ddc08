#pragma once

#include <optional>

#include "scene_picture/lighting.hpp"
#include "scene_picture/reflection.hpp"

namespace holm {

/// Gives the colour of what a camera sees.
class Shader {
 public:
  /// A triangle or the floor, made ready to be shaded at many places.
  struct Surface {
    Facet facet;
    /// Null for the floor.
    const Material* material = nullptr;
    const Instance* instance = nullptr;
    /// On the side that the camera sees.
    Vec3 face_normal{0, 1, 0};
    bool is_water = false;
  };

  Shader(const Stage& stage, const View& camera, std::size_t picture_width);

  [[nodiscard]] Surface surface(FacetId id) const;

  /// The colour of one surface within one pixel, where it was seen at `samples`.
  [[nodiscard]] Vec3 shade(const Surface& surface, std::span<const Vec3> samples) const;

 private:
  [[nodiscard]] Vec3 shade_floor(Vec3 colour, Vec3 seen) const;

  const Stage* stage_;
  View camera_;
  Lighting lighting_;
  std::optional<Reflection> reflection_;
};

}  // namespace holm
