#include "terrain/sea.hpp"

#include <cmath>

#include "field/raster_ops.hpp"
#include "field/regions.hpp"

namespace holm::terrain {

BitGrid land_with_ponds(const Raster& heights, float level) {
  constexpr std::size_t kPondsInMap = 120;
  BitGrid land = above(heights, level);
  Regions waters(land, false);
  for (const Regions::Run& run : waters.runs) {
    if (run.touches_edge(land.width(), land.rows())) {
      waters.sizes[run.region] = land.cells();
    }
  }
  for (const Regions::Run& run : waters.runs) {
    if (waters.sizes[run.region] < land.cells() / kPondsInMap) {
      land.set_run(run.first, run.end, run.row);
    }
  }
  return land;
}

float level_for(const Raster& heights, double share, bool ponds) {
  auto [low, high] = range_of(heights);
  if (share <= 0 || share >= 1) {
    return share <= 0 ? high + 1 : low - 1;
  }
  float best = low;
  double least_error = 1;
  for (int round = 0; round < 30 && least_error > 0.001; ++round) {
    const float level = (low + high) / 2;
    const double error =
        (ponds ? land_with_ponds(heights, level) : above(heights, level)).share() - share;
    if (std::abs(error) < least_error) {
      least_error = std::abs(error);
      best = level;
    }
    (error > 0 ? low : high) = level;
  }
  return best;
}

Raster shore_distances(const BitGrid& land) {
  Raster distances = distances_to(land, false);
  std::ranges::transform(
      distances.values, distances_to(land, true).values, distances.values.begin(),
      [](float inland, float offshore) { return inland > 0 ? inland - 0.5F : 0.5F - offshore; });
  return distances;
}

}  // namespace holm::terrain
