#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "field/raster_ops.hpp"
#include "holm/layer.hpp"

namespace holm {
namespace {

/// Points of the terrain, from the first up to the end on each axis.
struct Plot {
  std::size_t left;
  std::size_t top;
  std::size_t right;
  std::size_t bottom;

  [[nodiscard]] double points() const {
    return static_cast<double>((right - left) * (bottom - top));
  }
};

/// The mean of a value over any plot, from a table of running sums.
class Means {
 public:
  template <typename Value>
  Means(std::size_t width, std::size_t height, const Value& value) : sums_(width + 1, height + 1) {
    for (std::size_t y = 0; y < height; ++y) {
      double row = 0;
      for (std::size_t x = 0; x < width; ++x) {
        row += value(x, y);
        sums_.at(x + 1, y + 1) = sums_.at(x + 1, y) + row;
      }
    }
  }

  [[nodiscard]] double over(const Plot& plot) const {
    return (sums_.at(plot.right, plot.bottom) - sums_.at(plot.left, plot.bottom) -
            sums_.at(plot.right, plot.top) + sums_.at(plot.left, plot.top)) /
           plot.points();
  }

 private:
  RasterOf<double> sums_;
};

struct Choosing {
  std::optional<Plot> plot;
  double level = 0;
  /// The root mean square of the ground that must be cut or filled.
  double unevenness = 0;
};

/// `room` is the distance in points to what must stay.
Choosing choose_plot(const Terrain& terrain, const SiteParams& params, const Raster& room,
                     std::uint64_t seed) {
  const Raster& heights = terrain.heights;
  const auto points = [&](double metres) {
    return static_cast<std::size_t>(std::ceil(metres / terrain.spacing)) + 1;
  };
  const std::size_t width = points(params.size.front());
  const std::size_t depth = points(params.size.back());
  const double bank = std::max(1.5, params.blend / 4 / terrain.spacing);
  const Means blocked(room.width, room.height,
                      [&](std::size_t x, std::size_t y) { return room.at(x, y) < bank ? 1 : 0; });
  const Means level(room.width, room.height,
                    [&](std::size_t x, std::size_t y) { return heights.at(x, y); });
  const Means square(room.width, room.height, [&](std::size_t x, std::size_t y) {
    return double{heights.at(x, y)} * heights.at(x, y);
  });
  const Vec3 middle = middle_of(terrain);
  Random random(seed);
  Choosing best;
  double least = HUGE_VAL;
  const std::size_t step = params.at.empty() ? divide_up<std::size_t>(room.width, 128) : 1;
  for (std::size_t y = 0; y + depth <= room.height; y += step) {
    for (std::size_t x = 0; x + width <= room.width; x += step) {
      const Plot plot{x, y, x + width, y + depth};
      const double mean = level.over(plot);
      const double altitude = mean - terrain.sea_level;
      if (blocked.over(plot) > 0 ||
          (!params.altitude.empty() &&
           (altitude < params.altitude.front() || altitude > params.altitude.back()))) {
        continue;
      }
      const double unevenness = std::sqrt(std::max(0.0, square.over(plot) - mean * mean));
      double cost = (unevenness + 0.01) * (1 + random.fraction() / 2);
      if (!params.at.empty()) {
        const double east = static_cast<double>(2 * x + width - 1) / 2 * terrain.spacing -
                            middle.x - params.at.front();
        const double south = static_cast<double>(2 * y + depth - 1) / 2 * terrain.spacing -
                             middle.z - params.at.back();
        cost = east * east + south * south;
      }
      if (cost < least) {
        least = cost;
        best = {plot, mean, unevenness};
      }
    }
  }
  return best;
}

}  // namespace

Params describe(SiteParams& params) {
  return {{"size", &params.size, "The width of the level ground, or its width and depth.", "metres",
           0.01, 1e6},
          {"blend", &params.blend, "The width of the slope around it.", "metres", 0, 1e6},
          {"altitude", &params.altitude, "Its least and most height above the sea.", "metres", -1e5,
           1e5},
          {"at", &params.at,
           "X,Z from the terrain's middle: take the nearest place with room. Without it, one of "
           "the flattest.",
           "metres", -1e6, 1e6}};
}

double extent_of(const Terrain& terrain) {
  return double{terrain.spacing} *
         static_cast<double>(std::max(terrain.heights.width, terrain.heights.height) - 1);
}

Vec3 middle_of(const Terrain& terrain) {
  return {terrain.spacing * static_cast<float>(terrain.heights.width - 1) / 2, 0,
          terrain.spacing * static_cast<float>(terrain.heights.height - 1) / 2};
}

Site flatten_site(const Terrain& terrain, const SiteParams& params, const Layer* avoid,
                  std::uint64_t seed) {
  check_params(params);
  const std::size_t width = terrain.heights.width;
  const std::size_t height = terrain.heights.height;
  BitGrid kept = above(terrain.water, 0);
  if (avoid != nullptr) {
    std::ranges::transform(kept.words(),
                           above(resample(*avoid, width, height).values, 0.5F).words(),
                           kept.words().begin(), std::bit_or());
  }
  const Raster room = distances_to(kept, true);
  const Choosing choice = choose_plot(terrain, params, room, seed);
  Site site{terrain, {}, BitGrid(width, height)};
  site.terrain.metrics.clear();
  if (!choice.plot) {
    site.terrain.status = Status::kGaveUp;
    site.terrain.explanation = fmt::format(
        "There is no dry ground of {} by {} m{}. Ask for a smaller size or blend, or more land.",
        params.size.front(), params.size.back(),
        params.altitude.empty() ? "" : " at that altitude");
    return site;
  }
  const Plot plot = *choice.plot;
  for (std::size_t y = plot.top; y < plot.bottom; ++y) {
    site.area.set_run(plot.left, plot.right, y);
  }
  const auto level = static_cast<float>(choice.level);
  const auto blend = static_cast<float>(params.blend) / terrain.spacing;
  const Raster away = distances_to(site.area, true);
  for (std::size_t point = 0; point < away.values.size(); ++point) {
    // The slope is narrower where something that must stay is near.
    const float out = away.values[point];
    const float reach = std::min(blend, out + std::max(0.0F, room.values[point] - 1));
    float& ground = site.terrain.heights.values[point];
    if (out == 0 || out < reach) {
      ground = out == 0 ? level : mix(level, ground, smooth_step(0, reach, out));
    }
  }
  std::tie(site.terrain.min_height, site.terrain.max_height) = range_of(site.terrain.heights);
  const auto across = [&](std::size_t first, std::size_t end) {
    return static_cast<float>(first + end - 1) / 2 * terrain.spacing;
  };
  site.middle = {across(plot.left, plot.right) - middle_of(terrain).x, level,
                 across(plot.top, plot.bottom) - middle_of(terrain).z};
  site.terrain.metrics = {{"x", site.middle.x},
                          {"z", site.middle.z},
                          {"altitude", level - terrain.sea_level},
                          {"unevenness", choice.unevenness}};
  return site;
}

}  // namespace holm
