#pragma once

#include <span>

#include "holm/terrain.hpp"
#include "terrain/canvas.hpp"

namespace holm::terrain {

/// The value of a parameter that the preset has filled in.
inline float given(const std::optional<double>& value) {
  return static_cast<float>(value.value_or(0));
}

Crew coastline_crew(const TerrainParams& params);
/// Makes an unchangeable coast final, as the coastline crew does for its own.
Crew settling_crew(const TerrainParams& params);
Crew mountain_crew(const TerrainParams& params);
Crew hill_crew(const TerrainParams& params);
Crew beach_crew(const TerrainParams& params);
Crew smoothing_crew(const TerrainParams& params);

/// Returns the number of actions.
std::uint64_t run_crews(std::span<const Crew> crews, AgentOrder order, Land& land,
                        std::uint64_t seed, const Control& control,
                        const TerrainGenerator::Observer& observer);

/// The best by `score` of several random points on land.
template <typename Score>
std::optional<Point> best_place(const Land& land, Random& random, int tries, const Score& score) {
  std::optional<Point> best;
  float best_score = 0;
  for (; tries > 0; --tries) {
    const std::optional<Point> place = land.random_land(random);
    if (!place) {
      break;
    }
    if (const float value = score(*place); !best || value > best_score) {
      best = place;
      best_score = value;
    }
  }
  return best;
}

}  // namespace holm::terrain
