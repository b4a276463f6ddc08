#pragma once

#include <cstdint>

#include "holm/control.hpp"
#include "holm/raster.hpp"

namespace holm::terrain {

struct Erosion {
  /// Strengths, of which 0.5 is usual.
  float hydraulic;
  float thermal;
  /// The steepest slope that loose rock keeps, as rise over run.
  float talus;
  /// Metres from one point to the next, and across the widest valleys.
  float spacing;
  float widest;
};

/// Heights are above sea level, and the coast stays where it is.
void erode(Raster& heights, const Erosion& erosion, std::uint64_t seed, const Control& control);

}  // namespace holm::terrain
