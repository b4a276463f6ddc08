// Coastline agents raise land from the sea until it has its share of the map.

#include <cmath>

#include "base/maths.hpp"
#include "terrain/crews.hpp"
#include "terrain/sea.hpp"

namespace holm::terrain {
namespace {

struct Coast {
  double share;
  int landmasses;
  int agents;
  float radius;
  float margin;
  float plains;
  float mountain_width;
};

Coast coast_of(const TerrainParams& params) {
  return {params.land.value_or(0),        params.landmasses.value_or(1),
          params.coast.count.value_or(1), given(params.coast.width) / 2,
          given(params.margin),           given(params.coast.height),
          given(params.mountains.width)};
}

/// About 1 at the map's edge, more in its corners, and 0 well inside it.
float outwardness(const Coast& coast, const Land& land, Point point) {
  const Point half = land.extent() * 0.5F;
  const Point place{std::abs(point.x / half.x - 1), std::abs(point.y / half.y - 1)};
  // The limit wanders, so that a coast that reaches it is not straight.
  const Canvas& survey = land.painting().survey;
  const float wander =
      sample(survey.grain, 0.5F * point.x / survey.spacing.x, 0.5F * point.y / survey.spacing.y);
  const float inner = std::max(0.66F, 1.02F * std::sqrt(static_cast<float>(coast.share)));
  const float out = std::max(0.0F, length(place) + 0.25F * wander - inner) / 0.34F;
  return out * out;
}

/// The first landmass starts where the sea is shallow, and each other far from the land so far.
void found_landmass(const Coast& coast, Agent& agent, const Land& land) {
  const Point extent = land.extent();
  const float span = std::sqrt(extent.x * extent.y);
  float best = -1e30F;
  for (int tries = 0; tries < 14; ++tries) {
    const Point place{random_between(agent.random, 0, extent.x),
                      random_between(agent.random, 0, extent.y)};
    float room = coast.margin > 0 ? span * (1 - outwardness(coast, land, place)) * 0.25F : span;
    for (const Stroke& stroke : land.painting().strokes) {
      room = std::min(room, length(stroke.brush.at - place));
    }
    const float shallow =
        sample(*land.painting().ground.heights, place.x / extent.x * 32, place.y / extent.y * 32);
    const float score = agent.number == 0
                            ? shallow / land.painting().ground.lift -
                                  30 * coast.margin * length(place - extent * 0.5F) / span
                            : room;
    if (score > best) {
      best = score;
      agent.at = place;
    }
  }
  const float chance = random_between(agent.random, 0, 1);
  agent.size = agent.number == 0 ? 1 : 0.4F + 0.55F * chance * chance;
  agent.heading = agent.at;
}

/// An agent walks to the shore in a few directions, and raises the spot that best suits it: near,
/// towards its attractor, and away from the map's edge. `heading` holds its landmass's middle.
void extend_coast(const Coast& coast, Agent& agent, Land& land) {
  if (agent.age == 0 && agent.generation == 0) {
    found_landmass(coast, agent, land);
  }
  const float radius = coast.radius * agent.size * random_between(agent.random, 0.6F, 1.3F);
  agent.aim = agent.age % 16 == 0 ? random_direction(agent.random)
                                  : turned(agent.aim, random_between(agent.random, -30, 30));
  Point best = agent.at;
  Point best_way;
  constexpr float kNoSpot = -1e30F;
  float best_score = kNoSpot;
  for (int tries = 0; tries < 6 && land.height(agent.at) > 0; ++tries) {
    const Point way = random_direction(agent.random);
    const std::optional<Point> shore = land.shore(agent.at, way);
    if (!shore) {
      continue;
    }
    // Landmasses keep a strait between them.
    const bool crowded = coast.landmasses > 1 &&
                         land.shore(*shore + way * (0.3F * radius), way, 1.6F * coast.radius);
    const float score = dot(way, agent.aim) - 0.22F * length(*shore - agent.at) / radius -
                        7 * coast.margin * outwardness(coast, land, *shore + way * radius) -
                        (crowded ? 3.0F : 0.0F);
    if (score > best_score) {
      best_score = score;
      best = *shore;
      best_way = way;
    }
  }
  // A poor spot is passed over while the agent is young enough to find better.
  if (best_score > -3 - 0.02F * static_cast<float>(agent.age) || best_score == kNoSpot) {
    land.raise({best, radius, 0.7F}, 24 * land.painting().ground.lift);
  }
  agent.at = best - best_way * (0.5F * radius);
  if (best_score < -2.5F && agent.age > 0) {
    agent.at = agent.random.below(2) == 0 ? agent.heading
                                          : land.random_land(agent.random).value_or(agent.at);
  }
  if (agent.age == 2 && (coast.landmasses << (agent.generation + 1)) <= coast.agents) {
    // It splits in two.
    agent.send(agent.tokens);
    agent.send(agent.tokens);
    agent.tokens = 0;
  }
}

/// Fixes the sea level, fills ponds, and lets the land rise and the sea deepen away from the shore.
void settle(const Coast& coast, bool find_level, Land& land) {
  const Painting& painting = land.painting();
  const Canvas& survey = painting.survey;
  const Raster ground = cropped(survey.ground, 0, 0, survey.width, survey.ground.height);
  const float level = find_level ? level_for(ground, coast.share) : 0;
  const float pressed = 9 * painting.ground.lift;
  const Raster distances =
      shore_distances(find_level ? land_with_ponds(ground, level) : above(ground, 0));
  Settling settling{distances, distances};
  for (std::size_t index = 0; index < ground.values.size(); ++index) {
    // Nothing is added beside the shore, which therefore stays where it is.
    const float metres =
        std::max(0.0F, std::abs(distances.values[index]) - 2.5F) * survey.spacing.x;
    const float away = metres / (metres + 900 * painting.ground.scale);
    const bool dry = distances.values[index] > 0;
    const float pond = dry && ground.values[index] <= level ? pressed : 0;
    settling.rise.values[index] =
        dry ? 2 * coast.plains * away + pond : -160 * painting.ground.lift * away;
    const float inland = distances.values[index] * survey.spacing.x / (0.5F * coast.mountain_width);
    settling.reach.values[index] =
        1 - 0.95F * std::max(0.0F, 1 - inland) * smooth_step(1, -0.2F, inland);
  }
  for (float& reach : settling.reach.values) {
    reach = std::max(reach, 0.05F);
  }
  settling = {blurred(std::move(settling.rise), 2), blurred(std::move(settling.reach), 4)};
  land.paint({Stroke::Kind::kSettle,
              {{}, 1},
              level,
              {},
              pressed,
              std::make_shared<const Settling>(std::move(settling))});
}

}  // namespace

Crew coastline_crew(const TerrainParams& params) {
  const Coast coast = coast_of(params);
  return {
      "coastline",
      coast.landmasses,
      params.coast.budget.value_or(0),
      std::bind_front(extend_coast, coast),
      [coast](const Land& land) { return coast.share > 0 ? land.land_share() / coast.share : 1; },
      std::bind_front(settle, coast, true),
      0};
}

Crew settling_crew(const TerrainParams& params) {
  return {"coastline", 0, 0, {}, {}, std::bind_front(settle, coast_of(params), false), 0};
}

}  // namespace holm::terrain
