#pragma once

#include <vector>

#include "holm/control.hpp"
#include "scene_picture/view.hpp"

namespace holm {

/// A scene with what every pass over it needs to know. It stands on an endless floor: the sea, or
/// else a backdrop that catches the shadows.
class Stage {
 public:
  Stage(const Scene& scene, const Control& control);

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] bool cancelled() const { return control_->cancelled(); }

  [[nodiscard]] int threads() const { return control_->threads; }

  [[nodiscard]] bool has_sea() const { return scene_->sea_material.has_value(); }
  [[nodiscard]] float floor_level() const { return floor_level_; }
  [[nodiscard]] const LinearColour& floor_colour() const { return floor_colour_; }

  /// Whether the material is water in a scene with a sea.
  [[nodiscard]] bool is_water(std::uint32_t material) const { return traits_[material].water; }

  /// False if no part of the triangle is cut out.
  [[nodiscard]] bool may_have_holes(const Triangle& triangle) const;

  /// The bounds, after `turn`, of everything but water and what lies under the sea.
  [[nodiscard]] Box land_bounds(const Transform& turn) const;

  /// False if the instance has nothing between `top` and `bottom` in the view's picture.
  [[nodiscard]] bool may_reach(std::size_t instance, const View& view, float top,
                               float bottom) const;

 private:
  struct Traits {
    bool water = false;
    float least_alpha = 1;
  };

  void measure_instances();
  void find_sea_colour();

  const Scene* scene_;
  const Control* control_;
  std::vector<Traits> traits_;
  std::vector<Box> boxes_;
  float floor_level_ = 0;
  LinearColour floor_colour_{0.84F, 0.83F, 0.8F, 1};
};

/// Surfaces with less alpha than this are not drawn.
inline constexpr float kCutOut = 0.5F;

}  // namespace holm
