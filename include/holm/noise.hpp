#pragma once

#include <cstdint>

#include "holm/raster.hpp"

namespace holm {

/// Perlin noise in octaves. One octave has mean 0, stays within `amplitude` of it, and has a
/// standard deviation of 0.3 times that.
struct Noise {
  std::uint64_t seed = 0;
  /// The lattice spacing of the first octave, in the unit of `step` below.
  double wavelength = 64;
  /// Each has about half the wavelength of the one before, and `gain` times its amplitude.
  int octaves = 1;
  float amplitude = 1;
  float gain = 0.5F;
};

/// Sets the value at (i, j) to the noise at ((`x` + i) `step`, (`y` + j) `step`). A point has the
/// same bits in every raster that holds it, and is as smooth at 2^32 steps from the origin as near
/// it.
void fill_with_noise(Raster& raster, const Noise& noise, std::int64_t x = 0, std::int64_t y = 0,
                     double step = 1);

}  // namespace holm
