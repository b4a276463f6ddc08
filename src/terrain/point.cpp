#include <cmath>

#include "base/maths.hpp"
#include "holm/land.hpp"

namespace holm {

Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
float length(Point a) { return std::sqrt(dot(a, a)); }
Point unit(Point a) { return length(a) > 1e-18F ? a * (1 / length(a)) : Point{1, 0}; }

Point turned(Point direction, float degrees) {
  const auto [cosine, sine] = cos_and_sin(degrees);
  return {direction.x * cosine - direction.y * sine, direction.x * sine + direction.y * cosine};
}

Point random_direction(Random& random) { return turned({1, 0}, random_between(random, 0, 360)); }

float random_between(Random& random, float least, float most) {
  return mix(least, most, static_cast<float>(random.fraction()));
}

}  // namespace holm
