#pragma once

#include <span>
#include <vector>

#include "holm/scene.hpp"

namespace holm {

/// The sets of triangles that share corners, to within about `grain`.
std::vector<std::vector<Triangle>> shells_of(std::span<const Triangle> triangles, float grain);

}  // namespace holm
