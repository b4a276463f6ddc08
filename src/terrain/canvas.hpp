#pragma once

#include <memory>
#include <vector>

#include "field/raster_ops.hpp"
#include "holm/land.hpp"

namespace holm::terrain {

/// What lies there before any agent acts.
struct Ground {
  std::uint64_t seed;
  Point extent;
  /// Lengths and heights, as multiples of those on a map of 4096 metres a side.
  float scale;
  float lift;
  /// Heights over the whole map, at any size.
  std::shared_ptr<const Raster> heights;
  /// The amplitude of the noise that is added to them.
  float roughness;
};

/// What the coast becomes once it is final. Both cover the whole map.
struct Settling {
  /// Added to the ground.
  Raster rise;
  /// The share of its relief that a point keeps.
  Raster reach;
};

struct Stroke {
  enum class Kind : std::uint8_t { kRaise, kHeap, kRidge, kLevel, kFlatten, kSettle };

  Kind kind;
  Brush brush;
  /// With `kSettle`, which has no brush: the level that becomes the sea's.
  float metres = 0;
  /// The end of a ridge, or the slope of a plane.
  Point other{};
  /// A ridge's height at its end, the strength of levelling, or the height that settling presses
  /// the ground to.
  float amount = 0;
  std::shared_ptr<const Settling> settling{};
};

/// A window on the map, at some size, on which strokes are painted. A point's height is its ground
/// and a share of its relief, which is none at sea. Rows are padded to whole vectors.
struct Canvas {
  Canvas(const Ground& start, const Window& place, std::size_t columns, std::size_t rows);

  /// Returns the change in the number of points above sea level.
  std::ptrdiff_t paint(const Stroke& stroke);

  /// Writes the heights into their place in `whole`.
  void copy_to(Raster& whole) const;

  Window window;
  std::size_t width;
  /// Metres from one point to the next.
  Point spacing;
  /// The ground's height from which relief counts in full.
  float foot;
  Raster ground;
  Raster relief;
  Raster reach;
  Raster heights;
  /// Noise that displaces the points under a brush, and noise that roughens relief.
  Raster stray_x;
  Raster stray_y;
  Raster grain;
};

struct Painting {
  Ground ground;
  /// What agents see.
  Canvas survey;
  std::ptrdiff_t land_points;
  std::vector<Stroke> strokes;
};

}  // namespace holm::terrain
