// The agents that shape the land within its coast.

#include <algorithm>

#include "terrain/crews.hpp"

namespace holm::terrain {
namespace {

struct Shape {
  explicit Shape(const TerrainParams::Agents& params)
      : radius(given(params.width) / 2), height(given(params.height)) {}

  float radius;
  float height;
};

Crew crew_of(std::string name, const TerrainParams::Agents& params,
             std::function<void(Agent&, Land&)> act) {
  return {std::move(name), params.count.value_or(0), params.budget.value_or(0), std::move(act)};
}

/// How far the land goes on in that direction, up to `limit`.
float room(const Land& land, Point from, Point direction, float limit) {
  const std::optional<Point> shore = land.shore(from, direction, limit);
  return shore ? length(*shore - from) : limit;
}

/// Starts where there is most room for a range, and least of one already.
void found_range(const Shape& shape, Agent& agent, const Land& land) {
  const std::optional<Point> place = best_place(land, agent.random, 10, [&](Point point) {
    float least = shape.radius;
    for (int side = 0; side < 6; ++side) {
      least = room(land, point, turned({1, 0}, 60.0F * static_cast<float>(side)), least);
    }
    return least / shape.radius - 3 * land.height(point) / shape.height;
  });
  agent.at = place.value_or(Point{});
  agent.tokens = place ? agent.tokens : 0;
  float longest = -1;
  for (int tries = 0; tries < 5; ++tries) {
    const Point way = random_direction(agent.random);
    const float run = room(land, agent.at, way, 4 * shape.radius) +
                      room(land, agent.at, way * -1, 4 * shape.radius);
    if (run > longest) {
      longest = run;
      agent.aim = way;
    }
  }
  agent.size = agent.number == 0 ? 1 : random_between(agent.random, 0.6F, 1);
}

/// Raises a wedge along a zigzag within 45 degrees of its aim, and sends foothills off to the
/// sides. `heading.x` holds the crest's height so far.
void raise_range(const Shape& shape, float foothills, AtCoast at_coast, Agent& agent, Land& land) {
  if (agent.age == 0 && agent.generation == 0) {
    found_range(shape, agent, land);
    agent.heading.x = shape.height * agent.size;
    // A range runs both ways from its summit.
    agent.tokens = (agent.tokens + 1) / 2;
    agent.send(agent.tokens).aim = agent.aim * -1;
    agent.generation = 1;
  }
  if (agent.tokens == 0) {
    return;
  }
  const bool foothill = agent.generation > 1;
  const float radius =
      shape.radius * (0.35F + 0.65F * agent.size) * random_between(agent.random, 0.8F, 1.15F);
  if (const std::optional<Point> shore = land.shore(agent.at, agent.aim, 0.9F * radius);
      shore && !foothill) {
    const Point inland = unit(land.slope(*shore, 0.3F * radius));
    const Point along{-inland.y, inland.x};
    agent.aim = at_coast == AtCoast::kFollow ? along * (dot(along, agent.aim) < 0 ? -1.0F : 1.0F)
                                             : unit(agent.aim + inland * 0.9F);
  }
  const Point way = turned(agent.aim, random_between(agent.random, -45, 45));
  const Point next = agent.at + way * (0.36F * radius);
  const float left =
      static_cast<float>(agent.tokens - 1) / static_cast<float>(agent.tokens + agent.age);
  const float crest = shape.height * agent.size *
                      (foothill ? 0.15F + 0.85F * left : 0.4F + 0.6F * left * (2 - left)) *
                      random_between(agent.random, 0.68F, 1.05F);
  land.ridge({agent.at, radius, 0.45F}, next, agent.heading.x, crest);
  agent.at = next;
  agent.heading.x = crest;
  agent.tokens = land.height(next) > 0 && land.contains(next) ? agent.tokens : 0;
  if (!foothill && agent.random.fraction() < foothills) {
    Agent& spur = agent.send(3 + static_cast<int>(agent.random.below(5)));
    spur.aim = turned(way, agent.random.below(2) == 0 ? 90 : -90);
    spur.size = 0.7F * crest / shape.height;
    spur.heading.x = 0.9F * crest;
  }
}

/// A short, low and round range, which starts at a mountain's foot if it finds one.
void heap_hills(const Shape& shape, Agent& agent, Land& land) {
  if (agent.age == 0) {
    const std::optional<Point> foot = best_place(land, agent.random, 3, [&](Point point) {
      return -std::abs(land.height(point) - 1.2F * shape.height);
    });
    if (!foot) {
      agent.tokens = 0;
      return;
    }
    agent.at = *foot;
    agent.heading =
        unit(random_direction(agent.random) - unit(land.slope(*foot, shape.radius)) * 0.7F);
    agent.size = random_between(agent.random, 0.5F, 1.1F);
  }
  const float size = agent.size * random_between(agent.random, 0.6F, 1.2F);
  land.heap({agent.at, shape.radius * (0.4F + 0.6F * size), 0.5F}, 0.7F * shape.height * size);
  agent.heading = turned(agent.heading, random_between(agent.random, -50, 50));
  agent.at = agent.at + agent.heading * (0.75F * shape.radius);
}

/// Walks the shore where the land behind it is low, and flattens there and a step inland.
void make_beach(const Shape& shape, Agent& agent, Land& land) {
  const Point seaward = agent.age == 0 ? random_direction(agent.random) : agent.heading;
  const std::optional<Point> from = agent.age == 0 ? land.random_land(agent.random) : agent.at;
  const std::optional<Point> shore =
      from ? land.shore(*from, seaward * (land.height(*from) > 0 ? 1.0F : -1.0F)) : std::nullopt;
  const Point inland = shore ? unit(land.slope(*shore, 0.5F * shape.radius)) : Point{};
  if (!shore || land.height(*shore + inland * shape.radius) > shape.height) {
    // It tries elsewhere.
    agent.age = -1;
    return;
  }
  const float lift = land.painting().ground.lift;
  land.flatten({*shore, 1.3F * shape.radius}, 5 * lift);
  land.flatten(
      {*shore + turned(inland, random_between(agent.random, -60, 60)) * (0.5F * shape.radius),
       0.6F * shape.radius},
      8 * lift);
  agent.heading = inland * -1;
  agent.at = *shore + turned(inland, 90) * (0.7F * shape.radius);
}

/// Wanders, goes home now and then, and draws the land towards the mean of its surroundings.
void smooth_land(const Shape& shape, Agent& agent, Land& land) {
  if (agent.age == 0) {
    agent.aim = land.random_land(agent.random).value_or(Point{});
  }
  agent.at =
      agent.age % 5 == 0 ? agent.aim : agent.at + random_direction(agent.random) * shape.radius;
  const float reach = 0.6F * shape.radius;
  float mean = 3 * land.height(agent.at);
  for (const Point step : {Point{reach, 0}, Point{0, reach}}) {
    mean += land.height(agent.at + step) + land.height(agent.at - step);
  }
  land.level({agent.at, shape.radius}, mean / 7, land.slope(agent.at, reach), 0.3F);
}

}  // namespace

Crew mountain_crew(const TerrainParams& params) {
  return crew_of("mountain", params.mountains,
                 std::bind_front(raise_range, Shape(params.mountains), given(params.foothills),
                                 params.at_coast));
}

Crew hill_crew(const TerrainParams& params) {
  return crew_of("hill", params.hills, std::bind_front(heap_hills, Shape(params.hills)));
}

Crew beach_crew(const TerrainParams& params) {
  return crew_of("beach", params.beaches, std::bind_front(make_beach, Shape(params.beaches)));
}

Crew smoothing_crew(const TerrainParams& params) {
  return crew_of("smoothing", params.smoothers,
                 std::bind_front(smooth_land, Shape(params.smoothers)));
}

}  // namespace holm::terrain
