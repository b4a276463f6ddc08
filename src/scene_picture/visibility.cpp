#include "scene_picture/visibility.hpp"

namespace holm {
namespace {

/// The floor lies this many pixels further off, so that whatever rests on it wins.
constexpr float kFloorOffset = 0.15F;

/// Lines are found by comparing pixels this far apart.
constexpr std::size_t kLineReach = 2;

/// Across a plane z changes evenly, so a change in its slope is a crease and a leap is a
/// silhouette. Joins between the triangles and tiles of one plane leave no mark.
float line_strength(float before, float here, float after) {
  constexpr float kGentle = 0.4F * kLineReach;
  const float rise = here - before;
  const float next_rise = after - here;
  const float bend = std::abs(next_rise - rise);
  if (bend < kGentle) {
    return 0;
  }
  // Of a leap's two sides, only the near one gets the line.
  constexpr float kLeap = 8.0F * kLineReach;
  if (bend > kLeap) {
    return next_rise < rise ? 1 : 0;
  }
  // A slight bend changes the slope a lot where a surface is seen nearly side-on.
  const float steepness = std::min(std::abs(rise), std::abs(next_rise));
  return 0.55F * std::min(1.0F, (bend - kGentle) / (kLineReach + steepness));
}

}  // namespace

Visibility::Visibility(const Stage& stage, const View& view, Range rows)
    : rows_{rows.first - std::min(rows.first, kLineReach), rows.end + kLineReach},
      z_(view.width, rows_.size(), 0),
      facets_(view.width, rows_.size(), {}),
      lines_(view.width, rows_.size(), 0) {
  lay_floor(level_in(view, stage.floor_level()));
  rasterise(stage, view, rows_, [this](const Facet& facet, std::span<const Run> runs) {
    for (const Run& run : runs) {
      keep_nearest(facet.id, run);
    }
  });
  find_lines();
}

void Visibility::lay_floor(const Slope& floor) {
  for (std::size_t row = 0; row < z_.height; ++row) {
    // The camera is upright, so the floor is equally far all along a row.
    const float z = floor.at(0, middle_of(rows_.first + row)) - kFloorOffset;
    std::fill_n(&z_.at(0, row), z_.width, z);
  }
}

void Visibility::keep_nearest(FacetId id, Run run) {
  const std::span nearest(&z_.at(0, run.y - rows_.first), z_.width);
  const std::span facets(&facets_.at(0, run.y - rows_.first), z_.width);
  for (std::size_t x = run.columns.first; x < run.columns.end; ++x) {
    if (run.z(x) > nearest[x]) {
      nearest[x] = run.z(x);
      facets[x] = id;
    }
  }
}

void Visibility::find_lines() {
  for (std::size_t y = kLineReach; y + kLineReach < z_.height; ++y) {
    for (std::size_t x = kLineReach; x + kLineReach < z_.width; ++x) {
      if (facets_.at(x, y) == FacetId{}) {
        continue;
      }
      const float here = z_.at(x, y);
      const float across = line_strength(z_.at(x - kLineReach, y), here, z_.at(x + kLineReach, y));
      const float down = line_strength(z_.at(x, y - kLineReach), here, z_.at(x, y + kLineReach));
      lines_.at(x, y) = std::max(across, down);
    }
  }
}

}  // namespace holm
