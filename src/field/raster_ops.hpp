#pragma once

#include <algorithm>
#include <cmath>

#include "holm/bit_grid.hpp"
#include "holm/raster.hpp"

namespace holm {

/// Where a raster lies in a larger one.
struct Window {
  std::size_t x;
  std::size_t y;
  std::size_t whole_width;
  std::size_t whole_height;
};

/// Fills `part` with its window on `from` at another size. The corner points of both sizes
/// coincide. A larger size is a cubic through the points, and a smaller one their mean.
void resample(const Raster& from, const Window& window, Raster& part);

Raster resampled(const Raster& from, std::size_t width, std::size_t height);

/// The same, to about `cells` points if it has more.
Raster shrunk(const Raster& from, double cells);

/// `passes` times, each point becomes the 1-2-1 mean of its neighbours on each axis.
Raster blurred(Raster raster, int passes);

/// Between the four nearest points; outside, as at the nearest edge.
inline float sample(const Raster& raster, float x, float y) {
  x = std::clamp(x, 0.0F, static_cast<float>(raster.width - 1));
  y = std::clamp(y, 0.0F, static_cast<float>(raster.height - 1));
  const auto left = static_cast<std::uint32_t>(x);
  const auto top = static_cast<std::uint32_t>(y);
  const float east = x - static_cast<float>(left);
  const float south = y - static_cast<float>(top);
  const float* const north_row = &raster.at(left, top);
  const float* const south_row = north_row + (south > 0 ? raster.width : 0);
  const std::size_t right = east > 0 ? 1 : 0;
  const float upper = north_row[0] + (north_row[right] - north_row[0]) * east;
  const float lower = south_row[0] + (south_row[right] - south_row[0]) * east;
  return upper + (lower - upper) * south;
}

template <typename Value>
RasterOf<Value> cropped(const RasterOf<Value>& from, std::size_t x, std::size_t y,
                        std::size_t width, std::size_t height) {
  RasterOf<Value> part(width, height);
  for (std::size_t row = 0; row < height; ++row) {
    std::ranges::copy(from.row(y + row).subspan(x, width), part.row(row).begin());
  }
  return part;
}

/// The first and the end of the points from `low` to `high`, of `count` on an axis.
inline std::pair<std::size_t, std::size_t> points_between(float low, float high,
                                                          std::size_t count) {
  const auto within = [&](float at) {
    return static_cast<std::size_t>(std::clamp(at, 0.0F, static_cast<float>(count)));
  };
  return {within(std::ceil(low)), within(high + 1)};
}

/// The points that are higher than `level`.
BitGrid above(const Raster& raster, float level);

/// The straight distance from each cell to the nearest that is `on`; over the diagonal if none is.
Raster distances_to(const BitGrid& grid, bool on);

/// The least and the greatest value.
std::pair<float, float> range_of(const Raster& raster);

}  // namespace holm
