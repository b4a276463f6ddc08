#pragma once

// Lakes and rivers, on a terrain whose heights are still above sea level.

#include <vector>

#include "holm/terrain.hpp"
#include "terrain/drainage.hpp"

namespace holm::terrain {

/// The land at the scale at which water is routed, with its hollows filled.
struct Basins {
  Raster heights;
  Drainage drainage;
  /// Points of the terrain for each of these.
  Point ratio;

  [[nodiscard]] Point place_of(std::uint32_t point) const {
    const std::size_t row = point / heights.width;
    return {static_cast<float>(point % heights.width) * ratio.x, static_cast<float>(row) * ratio.y};
  }
};

/// Digs `count` hollows in flat lowlands.
void dig_hollows(Terrain& terrain, const Land& land, int count);

/// The largest hollows become lakes, and the others silt up unless the land is the user's own.
Basins make_lakes(Terrain& terrain, int count, float lift, bool users_own);

struct RiverPlan {
  int count;
  /// In metres.
  float shortest;
  float width;
  /// The highest source.
  float top;
  float winding;
  bool off_edge;
  /// Whether `shortest` may give way to `count`.
  bool any_length;
};

/// A river's way, in points of the terrain, before its bed is cut.
struct Course {
  /// Beside each point of the river's path, where its middle really is.
  std::vector<Point> middles;
  /// The place in the path of the river that it joins.
  std::size_t junction = 0;
};

/// Adds the rivers' paths and widths, or as many as have room.
std::vector<Course> trace_rivers(Terrain& terrain, const Basins& basins, const RiverPlan& plan);

/// Gives the rivers their surfaces, beds, banks and water.
void cut_rivers(Terrain& terrain, std::span<const Course> courses);

}  // namespace holm::terrain
