#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "field/raster_ops.hpp"
#include "terrain/waters.hpp"

namespace holm::terrain {
namespace {

/// Above sea level, so that a river takes no land away.
constexpr float kLowestBed = 1e-3F;

float depth_for(float width) { return 0.3F + 0.08F * width; }

/// The surface is the lowest that the land has been so far, but no lower than any water further on.
void set_surface(Terrain& terrain, River& river, const Course& course) {
  float level = 1e30F;
  for (const auto [x, y] : river.path) {
    level = std::min(level, std::max(0.0F, terrain.heights.at(x, y) + terrain.water.at(x, y)));
    river.surface.push_back(level);
  }
  level = river.joins ? terrain.rivers[*river.joins].surface[course.junction] : 0;
  for (std::size_t index = river.path.size(); index-- > 0;) {
    const auto [x, y] = river.path[index];
    const float lake =
        terrain.water.at(x, y) > 0 ? terrain.heights.at(x, y) + terrain.water.at(x, y) : 0;
    const bool junction = river.joins && index + 1 == river.path.size();
    level = junction ? level : std::max({level, lake, river.surface[index]});
    river.surface[index] = level;
  }
}

/// A river's bed cannot rise again after a lake, so the lake silts up to about the river's depth.
void silt_lakes(Terrain& terrain, const River& river, BitGrid& silted) {
  for (std::size_t index = 0; index < river.path.size(); ++index) {
    const float deepest = 1.3F * depth_for(river.widths[index]);
    std::vector<std::array<std::uint32_t, 2>> open{river.path[index]};
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      if (x < silted.width() && y < silted.rows() && terrain.water.at(x, y) > 0 &&
          !silted.at(x, y)) {
        silted.set(true, x, y);
        float& depth = terrain.water.at(x, y);
        const float left = depth * deepest / (depth + deepest);
        terrain.heights.at(x, y) += depth - left;
        depth = left;
        open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
      }
    }
  }
}

/// Calls `visit(point, distance)` for the land within `reach`, all in points.
template <typename Visit>
void around(const Raster& heights, Point middle, float reach, const Visit& visit) {
  const auto [top, bottom] = points_between(middle.y - reach, middle.y + reach, heights.height);
  for (std::size_t y = top; y < bottom; ++y) {
    const float south = static_cast<float>(y) - middle.y;
    const float half = std::sqrt(std::max(0.0F, reach * reach - south * south));
    const auto [left, right] = points_between(middle.x - half, middle.x + half, heights.width);
    for (std::size_t x = left; x < right; ++x) {
      const float east = static_cast<float>(x) - middle.x;
      if (heights.at(x, y) > 0) {
        visit(y * heights.width + x, std::sqrt(east * east + south * south));
      }
    }
  }
}

/// Calls `visit(index, radius)` for enough of the river's points that their discs leave no gap.
template <typename Visit>
void along(const River& river, float spacing, const Visit& visit) {
  for (std::size_t index = 0; index < river.path.size();) {
    const float radius = river.widths[index] / (2 * spacing);
    visit(index, radius);
    index += 1 + static_cast<std::size_t>(0.3F * radius);
  }
}

/// A round channel, between banks that steepen until they meet the land.
void cut_valley(Terrain& terrain, const River& river, const Course& course) {
  along(river, terrain.spacing, [&](std::size_t index, float radius) {
    const float surface = river.surface[index];
    const float depth = depth_for(river.widths[index]);
    const std::size_t back = std::min(index, 2 + static_cast<std::size_t>(2 * radius));
    const float fall =
        back > 0 ? (river.surface[index - back] - surface) / static_cast<float>(back) : 0;
    const float steepness = 0.1F * terrain.spacing + 1.3F * fall;
    const float gorge = terrain.heights.at(river.path[index][0], river.path[index][1]) - surface;
    const float bank = 1.5F + 3 * radius + 2.5F * std::max(0.0F, gorge) / terrain.spacing;
    around(terrain.heights, course.middles[index], radius + bank,
           [&](std::size_t point, float distance) {
             const float out = distance - radius;
             const float shape = out < 0 ? depth * (distance * distance / (radius * radius) - 1)
                                         : steepness * out * bank / std::max(bank - out, 1e-3F);
             float& height = terrain.heights.values[point];
             float& lake = terrain.water.values[point];
             const float cut = std::max(0.0F, height - std::max(surface + shape, kLowestBed));
             height = std::max(height - cut, std::min(height, kLowestBed));
             lake += lake > 0 ? cut : 0;
           });
  });
}

/// Sets the path's own points outright, so that none is higher than the one before.
void set_bed(Terrain& terrain, const River& river) {
  const auto [mouth_x, mouth_y] = river.path.back();
  const bool own_mouth = !river.joins && terrain.heights.at(mouth_x, mouth_y) > 0;
  float bed = own_mouth ? kLowestBed : std::max(kLowestBed, terrain.heights.at(mouth_x, mouth_y));
  for (std::size_t index = river.path.size() - (own_mouth ? 0 : 1); index-- > 0;) {
    const auto [x, y] = river.path[index];
    bed = std::max(bed, river.surface[index] - depth_for(river.widths[index]));
    terrain.heights.at(x, y) = bed;
    terrain.water.at(x, y) = depth_for(river.widths[index]) *
                             std::min(1.0F, 0.35F + river.widths[index] / terrain.spacing);
  }
}

void pour(Terrain& terrain, const River& river, const Course& course) {
  along(river, terrain.spacing, [&](std::size_t index, float radius) {
    const float depth = depth_for(river.widths[index]);
    const float reach = radius + 0.5F;
    around(terrain.heights, course.middles[index], reach, [&](std::size_t point, float distance) {
      float& water = terrain.water.values[point];
      water = std::max(
          water, depth * std::min(1.0F, 2 * radius) * (1 - distance * distance / (reach * reach)));
    });
  });
}

}  // namespace

void cut_rivers(Terrain& terrain, std::span<const Course> courses) {
  BitGrid silted(terrain.heights.width, terrain.heights.height);
  for (std::size_t index = 0; index < courses.size(); ++index) {
    set_surface(terrain, terrain.rivers[index], courses[index]);
    silt_lakes(terrain, terrain.rivers[index], silted);
  }
  for (std::size_t index = 0; index < courses.size(); ++index) {
    cut_valley(terrain, terrain.rivers[index], courses[index]);
  }
  for (std::size_t index = 0; index < courses.size(); ++index) {
    set_bed(terrain, terrain.rivers[index]);
    pour(terrain, terrain.rivers[index], courses[index]);
  }
}

}  // namespace holm::terrain
