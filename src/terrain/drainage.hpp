#pragma once

// Where water goes. Here heights are above sea level, and the sea and the map's edge drain.

#include <cstdint>
#include <vector>

#include "holm/raster.hpp"

namespace holm::terrain {

/// Raises every hollow to where it spills, so that each point has a way down that falls by about
/// `fall` at each step. The fall varies at random, which keeps ways across flats from being
/// straight.
Raster filled(Raster heights, float fall, std::uint64_t seed);

struct Drainage {
  /// Each point drains to one of its eight neighbours that are lower. The steeper is the likelier,
  /// by chance enough that streams take every direction and not only those eight.
  void route(const Raster& heights, std::uint64_t seed);

  [[nodiscard]] std::uint32_t receiver(std::uint32_t point) const {
    return point + static_cast<std::uint32_t>(steps[point]);
  }

  /// What to add to a point's number for its receiver; 0 if it has none.
  std::vector<std::int32_t> steps;
  /// The points that drain through each, with itself.
  std::vector<float> catchments;
  /// The points that have a receiver, each before it.
  std::vector<std::uint32_t> order;

 private:
  std::vector<std::uint8_t> donors_;
};

}  // namespace holm::terrain
