#include "island/relief.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/groups.hpp"

namespace holm::island {
namespace {

struct Point {
  double x;
  double z;
};

double distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

double between(Random& random, double least, double most) {
  return least + (most - least) * random.fraction();
}

/// Smooth noise from 0 to 1, with features about `period` apart.
class Noise {
 public:
  Noise(Random& random, double period) : seed_(random.next()), period_(period) {}

  [[nodiscard]] double at(int x, int z) const {
    const auto eased = [](double t) { return t * t * (3 - 2 * t); };
    const auto column = static_cast<std::uint64_t>(x / period_);
    const auto row = static_cast<std::uint64_t>(z / period_);
    const double east = eased(x / period_ - static_cast<double>(column));
    const double south = eased(z / period_ - static_cast<double>(row));
    const auto along = [&](std::uint64_t line) {
      return Random(seed_, line << 32U | column).fraction() * (1 - east) +
             Random(seed_, line << 32U | (column + 1)).fraction() * east;
    };
    return along(row) * (1 - south) + along(row + 1) * south;
  }

 private:
  std::uint64_t seed_;
  double period_;
};

/// The furthest from the sea of a few random corners of the land.
std::size_t inland_corner(std::span<const std::size_t> land, std::span<const int> steps, int tries,
                          Random& random) {
  std::size_t corner = 0;
  for (; tries > 0; --tries) {
    const std::size_t other = land[random.below(static_cast<std::uint32_t>(land.size()))];
    corner = steps[other] > steps[corner] ? other : corner;
  }
  return corner;
}

}  // namespace

Relief::Relief(int width, int depth, int storeys, Random& random)
    : width_(width), depth_(depth), levels_(index(0, depth + 1), kSea) {
  draw_outline(random);
  keep_largest_land();
  raise_hills(storeys, random);
  remove_diagonals();
}

int Relief::highest() const { return std::ranges::max(levels_); }

/// A few overlapping lobes, less a bay or two, with a ragged edge.
void Relief::draw_outline(Random& random) {
  struct Lobe {
    Point centre;
    double radius;
  };
  std::vector<Lobe> lobes{
      {{between(random, -0.25, 0.25), between(random, -0.25, 0.25)}, between(random, 0.42, 0.62)}};
  for (std::uint32_t count = 3 + random.below(3); count > 0; --count) {
    lobes.push_back({{between(random, -0.62, 0.62), between(random, -0.62, 0.62)},
                     between(random, 0.28, 0.46)});
  }
  std::vector<Lobe> bays;
  for (std::uint32_t count = random.below(3); count > 0; --count) {
    const Point way{between(random, -1, 1), between(random, -1, 1)};
    const double scale = between(random, 0.5, 0.8) / std::max(distance(way, {}), 0.01);
    bays.push_back({{way.x * scale, way.z * scale}, between(random, 0.18, 0.32)});
  }
  const Noise ragged(random, 3);
  for (int z = 2; z < depth_ - 1; ++z) {
    for (int x = 2; x < width_ - 1; ++x) {
      const Point at{(2.0 * x - width_) / (width_ - 3), (2.0 * z - depth_) / (depth_ - 3)};
      const double rag = 0.24 * (ragged.at(x, z) - 0.5);
      const auto covers = [&](const Lobe& lobe) {
        return distance(at, lobe.centre) < lobe.radius + rag;
      };
      levels_[index(x, z)] =
          std::ranges::any_of(lobes, covers) && std::ranges::none_of(bays, covers) ? 0 : kSea;
    }
  }
}

void Relief::keep_largest_land() {
  Groups groups(levels_.size());
  for (int z = 0; z < depth_; ++z) {
    for (int x = 0; x < width_; ++x) {
      for (const std::size_t other : {index(x + 1, z), index(x, z + 1)}) {
        if (at(x, z) != kSea && levels_[other] != kSea) {
          groups.join(index(x, z), other);
        }
      }
    }
  }
  std::vector<std::size_t> sizes(levels_.size());
  for (std::size_t corner = 0; corner < levels_.size(); ++corner) {
    sizes[groups.find(corner)] += levels_[corner] != kSea ? 1U : 0U;
  }
  const auto largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
  for (std::size_t corner = 0; corner < levels_.size(); ++corner) {
    levels_[corner] = groups.find(corner) == largest ? levels_[corner] : kSea;
  }
}

std::vector<int> Relief::steps_from_sea() const {
  std::vector<int> steps(levels_.size());
  for (int z = 1; z < depth_; ++z) {
    for (int x = 1; x < width_; ++x) {
      steps[index(x, z)] =
          at(x, z) == kSea ? 0 : 1 + std::min(steps[index(x - 1, z)], steps[index(x, z - 1)]);
    }
  }
  for (int z = depth_ - 1; z > 0; --z) {
    for (int x = width_ - 1; x > 0; --x) {
      steps[index(x, z)] =
          std::min({steps[index(x, z)], 1 + steps[index(x + 1, z)], 1 + steps[index(x, z + 1)]});
    }
  }
  return steps;
}

/// Cones cut into terraces, whose tops are plateaus. In places they fall sheer into the sea, and in
/// others they keep back from it and leave room for beaches.
void Relief::raise_hills(int storeys, Random& random) {
  struct Hill {
    Point centre;
    double top;
    double terrace;
  };
  const std::vector<int> steps = steps_from_sea();
  std::vector<std::size_t> land;
  for (std::size_t corner = 0; corner < steps.size(); ++corner) {
    if (steps[corner] > 0) {
      land.push_back(corner);
    }
  }
  if (land.empty()) {
    return;
  }
  const double span = std::min(width_, depth_);
  std::vector<Hill> hills;
  for (const std::uint32_t count = 1 + random.below(3); hills.size() < count;) {
    // The first hill is the highest.
    const std::size_t corner = inland_corner(land, steps, hills.empty() ? 4 : 2, random);
    const std::size_t row = corner / index(0, 1);
    const int top = hills.empty() ? storeys - 1
                                  : 1 + static_cast<int>(random.below(
                                            static_cast<std::uint32_t>(std::max(1, storeys - 1))));
    hills.push_back({{static_cast<double>(corner - row * index(0, 1)), static_cast<double>(row)},
                     1.0 * std::min(top, storeys - 1),
                     std::max(1.3, between(random, 0.24, 0.36) * span / std::max(top + 0.5, 2.0))});
  }
  // However gentle the coast, the first hill reaches its height.
  const Point summit = hills.front().centre;
  const double least_steepness =
      (storeys - 0.99) /
      std::max(1, steps[index(static_cast<int>(summit.x), static_cast<int>(summit.z))]);
  const Noise ragged(random, 3.5);
  const Noise steep(random, span / 2.5);
  for (int z = 1; z < depth_; ++z) {
    for (int x = 1; x < width_; ++x) {
      double height = 0;
      for (const Hill& hill : hills) {
        const double away = distance({1.0 * x, 1.0 * z}, hill.centre) + 3 * (ragged.at(x, z) - 0.5);
        height = std::max(height, std::min(hill.top, hill.top + 1 - (away - 0.9) / hill.terrace));
      }
      const double steepness = steep.at(x, z);
      const double away_from_summit = distance({1.0 * x, 1.0 * z}, summit);
      const double limit =
          steps[index(x, z)] * std::max(0.55 + 3 * steepness * steepness * steepness,
                                        away_from_summit < 2 ? least_steepness : 0);
      levels_[index(x, z)] = at(x, z) == kSea ? kSea : static_cast<int>(std::min(height, limit));
    }
  }
}

/// Kits seldom have a module that is high at two opposite corners only.
void Relief::remove_diagonals() {
  for (bool changed = true; changed;) {
    changed = false;
    for (int cell = 0; cell < width_ * depth_; ++cell) {
      const int x = cell % width_;
      const int z = cell / width_;
      const std::array<int, 4> corners = around(x, z);
      for (const int east : {0, 1}) {
        const auto high = static_cast<std::size_t>(east);
        const int low = std::min(corners[high], corners[3 - high]);
        if (low > std::max(corners[1 - high], corners[2 + high])) {
          levels_[index(x + 1 - east, z)] = low;
          changed = true;
        }
      }
    }
  }
}

}  // namespace holm::island
