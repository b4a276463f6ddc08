#pragma once

#include "holm/terrain.hpp"

namespace holm::terrain {

/// The map's size and proportions.
struct Frame {
  std::size_t width;
  std::size_t height;
  /// In metres, and the same for all sizes of these proportions.
  Point extent;
  /// Metres from one point to the next.
  float spacing;
  /// Lengths and heights, as multiples of those on a map of 4096 metres a side.
  float scale;
  float lift;
};

/// Fills in the size, and whatever else is unset but `sea_level`. Throws `Error` for parameters
/// that cannot work.
Frame resolve(TerrainParams& params, const TerrainStart& start);

}  // namespace holm::terrain
