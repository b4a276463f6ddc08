#pragma once

#include <vector>

#include "holm/image.hpp"
#include "holm/life.hpp"

namespace holm {

/// About a thousand pixels a side. In a larger pattern, a pixel stands for several cells.
Image draw_pattern(const Pattern& pattern);

/// Evenly spaced generations, from `start` to `steps` after it.
std::vector<Image> film_pattern(const Pattern& start, std::uint64_t steps, const Control& control);

}  // namespace holm
