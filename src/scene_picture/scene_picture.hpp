#pragma once

#include <cstddef>

#include "holm/control.hpp"
#include "holm/image.hpp"
#include "holm/scene.hpp"

namespace holm {

/// A lit picture of the scene from the south-east, three quarters as high as it is wide. It has
/// the same pixels on any number of cores, and is unfinished if the work was cancelled.
Image draw_scene(const Scene& scene, std::size_t width, const Control& control = {});

}  // namespace holm
