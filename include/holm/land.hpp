#pragma once

// What terrain agents see and do. Lengths are in metres, and heights are above sea level.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "holm/control.hpp"
#include "holm/random.hpp"
#include "holm/raster.hpp"

namespace holm {

namespace terrain {
struct Ground;
struct Painting;
struct Stroke;
}  // namespace terrain

/// East and south, from the map's north-west corner; or a direction.
struct Point {
  float x = 0;
  float y = 0;
};

Point operator+(Point a, Point b);
Point operator-(Point a, Point b);
Point operator*(Point a, float factor);
float dot(Point a, Point b);
float length(Point a);
/// Of length 1; east for a vector too short to have a direction.
Point unit(Point a);
/// Clockwise on a map.
Point turned(Point direction, float degrees);
Point random_direction(Random& random);
float random_between(Random& random, float least, float most);

/// A round patch. Its effect is whole at the middle and fades to nothing at the radius.
struct Brush {
  Point at;
  float radius = 0;
  /// How far the outline strays from a circle, as a share of the radius.
  float ragged = 0.5F;
};

/// The land that agents share. They see it at a fixed, coarse scale, and their strokes are painted
/// again at the size of the result. So a seed gives the same land at every size of the same
/// proportions.
class Land {
 public:
  explicit Land(const terrain::Ground& ground);
  Land(const Land&) = delete;
  Land(Land&&) = delete;
  Land& operator=(const Land&) = delete;
  Land& operator=(Land&&) = delete;
  ~Land();

  /// The south-east corner.
  [[nodiscard]] Point extent() const;
  [[nodiscard]] bool contains(Point point) const;
  [[nodiscard]] float height(Point point) const;
  /// The mean gradient within `radius`: it points uphill, and its length is the rise per metre.
  [[nodiscard]] Point slope(Point point, float radius) const;
  /// The share of the map that is above sea level.
  [[nodiscard]] double land_share() const;

  /// Nothing if a few hundred tries find no land.
  [[nodiscard]] std::optional<Point> random_land(Random& random) const;
  /// The first point in that direction where land meets sea, unless the map's edge or `limit`
  /// comes first.
  [[nodiscard]] std::optional<Point> shore(Point from, Point direction, float limit = 1e9F) const;

  /// Lifts land and sea bed, or sinks them by a negative amount. Only this moves the coast.
  void raise(const Brush& brush, float metres);
  /// Heaps up a round hill, which fades out towards the coast.
  void heap(const Brush& brush, float metres);
  /// Lifts land to a sharp crest from the brush's middle to `to`, unless it is higher already.
  void ridge(const Brush& brush, Point to, float metres, float metres_at_end);
  /// Moves the land towards a plane through the brush's middle, by a share from 0 to 1.
  void level(const Brush& brush, float height, Point slope, float strength);
  /// Presses land and sea bed to within about `metres` of sea level.
  void flatten(const Brush& brush, float metres);

  /// All strokes so far, with a point of the raster at each corner of the map.
  [[nodiscard]] Raster heights(std::size_t width, std::size_t height,
                               const Control& control = {}) const;

  /// For Holm's own agents.
  [[nodiscard]] const terrain::Painting& painting() const { return *painting_; }
  void paint(const terrain::Stroke& stroke);

 private:
  std::unique_ptr<terrain::Painting> painting_;
};

/// The members mean what the agent's action makes of them.
struct Agent {
  Random random{0};
  /// Its number in the crew. Those that it sends out share it.
  int number = 0;
  /// Each action costs one. An agent stops early by setting them to 0.
  int tokens = 0;
  /// The actions so far.
  int age = 0;
  /// 0 for the crew's first agents, 1 for those that they send out, and so on.
  int generation = 0;
  Point at{};
  Point heading{};
  Point aim{};
  float size = 1;
  /// The crew's list of agents that join it after this action.
  std::vector<Agent>* sent = nullptr;

  /// Sends out a copy, with its own random numbers and these tokens.
  Agent& send(int its_tokens);
};

/// Agents of one kind. They take turns until all have stopped or the goal is met.
struct Crew {
  std::string name;
  int count = 1;
  /// The tokens of each.
  int budget = 1;
  std::function<void(Agent&, Land&)> act;
  /// How far the goal is, from 0 to 1. Optional.
  std::function<double(const Land&)> progress{};
  /// Called when the crew stops. Optional.
  std::function<void(Land&)> finish{};
  /// When crews are interleaved, the share of the whole work after which this one starts.
  double delay = 0.6;
};

}  // namespace holm
