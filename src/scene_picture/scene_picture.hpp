#pragma once

#include <cstddef>

#include "holm/control.hpp"
#include "holm/image.hpp"
#include "holm/scene.hpp"

namespace holm {

/// A lit picture of the scene from the south-east, three quarters as high as it is wide. It has
/// the same pixels on any number of cores, and is unfinished if the work was cancelled.
Image draw_scene(const Scene& scene, std::size_t width, const Control& control = {});

struct Eye {
  Vec3 position;
  Vec3 direction;
  /// Haze hides all that is further off.
  float reach;
};

/// The same in perspective, nine sixteenths as high as it is wide.
Image draw_from(const Scene& scene, const Eye& eye, std::size_t width, const Control& control = {});

}  // namespace holm
