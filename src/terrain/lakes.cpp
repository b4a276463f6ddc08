#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/maths.hpp"
#include "field/regions.hpp"
#include "holm/noise.hpp"
#include "terrain/crews.hpp"
#include "terrain/waters.hpp"

namespace holm::terrain {
namespace {

/// Points from the first up to the end.
struct Box {
  std::size_t left;
  std::size_t top;
  std::size_t right;
  std::size_t bottom;
};

Box box_between(Point low, Point high, const Raster& raster) {
  const auto [left, right] = points_between(low.x, high.x, raster.width);
  const auto [top, bottom] = points_between(low.y, high.y, raster.height);
  return {left, top, right, bottom};
}

Raster part_of(const Raster& raster, const Box& box) {
  return cropped(raster, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

struct Hollow {
  double volume = 0;
  Point low{1e9F, 1e9F};
  Point high;
  std::uint32_t region = 0;
};

/// The runs of the pool that water at `surface` makes around a point, or none if it would spill.
std::vector<Regions::Run> pool_at(const Raster& ground, float surface, std::size_t x,
                                  std::size_t y) {
  std::vector<Regions::Run> runs = Regions(above(ground, surface), false).runs;
  const std::uint32_t pool = std::ranges::find_if(runs, [&](const Regions::Run& run) {
                               return run.row == y && x >= run.first && x < run.end;
                             })->region;
  std::erase_if(runs, [&](const Regions::Run& run) { return run.region != pool; });
  const bool spills = std::ranges::any_of(runs, [&](const Regions::Run& run) {
    return run.touches_edge(ground.width, ground.height) ||
           std::ranges::min(ground.row(run.row).subspan(run.first, run.end - run.first)) <= 0;
  });
  return spills ? std::vector<Regions::Run>() : runs;
}

/// Fills the deepest hollow in the box, as far as it holds water.
void flood(Terrain& terrain, const Box& box, float least_depth) {
  const Raster ground = part_of(terrain.heights, box);
  Raster depths = filled(ground, 0, 0);
  std::ranges::transform(depths.values, ground.values, depths.values.begin(), std::minus());
  const auto deepest = std::ranges::max_element(depths.values);
  const std::size_t x = static_cast<std::size_t>(deepest - depths.values.begin()) % ground.width;
  const std::size_t y = static_cast<std::size_t>(deepest - depths.values.begin()) / ground.width;
  // The fill can be a little too high, so the water is lowered until it stays.
  std::vector<Regions::Run> pool;
  float surface = 0;
  float less = 0.2F * least_depth;
  while (pool.empty()) {
    if (*deepest - less < least_depth || terrain.water.at(box.left + x, box.top + y) > 0) {
      return;
    }
    surface = ground.at(x, y) + *deepest - less;
    pool = pool_at(ground, surface, x, y);
    less *= 2;
  }
  Lake lake{{static_cast<std::uint32_t>(box.left + x), static_cast<std::uint32_t>(box.top + y)},
            surface,
            0};
  for (const Regions::Run& run : pool) {
    for (std::size_t column = run.first; column < run.end; ++column) {
      terrain.water.at(box.left + column, box.top + run.row) = surface - ground.at(column, run.row);
    }
    lake.area += static_cast<float>(run.end - run.first) * terrain.spacing * terrain.spacing;
  }
  terrain.lakes.push_back(lake);
}

/// The largest first.
std::vector<Hollow> hollows_of(const Regions& regions, const Raster& depths, Point ratio) {
  std::vector<Hollow> hollows(regions.sizes.size());
  for (const Regions::Run& run : regions.runs) {
    Hollow& hollow = hollows[run.region];
    const std::span<const float> row = depths.row(run.row).subspan(run.first, run.end - run.first);
    hollow.volume = std::accumulate(row.begin(), row.end(), hollow.volume);
    hollow.region = run.region;
    constexpr float kMargin = 5;
    const auto y = static_cast<float>(run.row);
    hollow.low = {std::min(hollow.low.x, (static_cast<float>(run.first) - kMargin) * ratio.x),
                  std::min(hollow.low.y, (y - kMargin) * ratio.y)};
    hollow.high = {std::max(hollow.high.x, (static_cast<float>(run.end) + kMargin) * ratio.x),
                   (y + kMargin) * ratio.y};
  }
  std::ranges::sort(hollows, {},
                    [](const Hollow& hollow) { return std::pair(-hollow.volume, hollow.region); });
  return hollows;
}

void add_silt(Terrain& terrain, const Raster& silt) {
  constexpr std::size_t kBand = 64;
  Raster& heights = terrain.heights;
  for (std::size_t top = 0; top < heights.height; top += kBand) {
    Raster band(heights.width, std::min(kBand, heights.height - top));
    resample(silt, {0, top, heights.width, heights.height}, band);
    float* const ground = heights.row(top).data();
    const float* const water = terrain.water.row(top).data();
    for (std::size_t point = 0; point < band.values.size(); ++point) {
      const bool dry = std::min(ground[point], band.values[point]) > 0 && water[point] == 0;
      ground[point] += dry ? band.values[point] : 0;
    }
  }
}

}  // namespace

void dig_hollows(Terrain& terrain, const Land& land, int count) {
  const Ground& ground = land.painting().ground;
  Random random(terrain.seed, 3);
  std::vector<Point> dug;
  for (; count > 0; --count) {
    const float radius = ground.scale * random_between(random, 130, 300);
    const std::optional<Point> place = best_place(land, random, 24, [&](Point point) {
      float lowest = 1e9F;
      for (int side = 0; side < 8; ++side) {
        const Point rim = point + turned({radius, 0}, 45.0F * static_cast<float>(side));
        lowest = std::min(lowest, land.contains(rim) ? land.height(rim) : 0);
      }
      const bool crowded =
          std::ranges::any_of(dug, [&](Point other) { return length(other - point) < 3 * radius; });
      return (lowest - land.height(point)) / ground.lift +
             std::min(lowest / ground.lift, 14.0F) * 2 - (crowded ? 100.0F : 0.0F);
    });
    if (!place) {
      return;
    }
    dug.push_back(*place);
    const Point middle = *place * (1 / terrain.spacing);
    const float reach = radius / terrain.spacing;
    const Box box =
        box_between(middle - Point{reach, reach}, middle + Point{reach, reach}, terrain.heights);
    Raster shape(box.right - box.left, box.bottom - box.top);
    fill_with_noise(shape, {random.next(), 0.7 * radius, 4, 1.1F},
                    static_cast<std::int64_t>(box.left), static_cast<std::int64_t>(box.top),
                    terrain.spacing);
    for (std::size_t y = box.top; y < box.bottom; ++y) {
      for (std::size_t x = box.left; x < box.right; ++x) {
        const float east = static_cast<float>(x) - middle.x;
        const float south = static_cast<float>(y) - middle.y;
        const float near = smooth_step(1, 0, (east * east + south * south) / (reach * reach));
        const float weight =
            near * smooth_step(-0.8F, 0.8F, shape.at(x - box.left, y - box.top) + near - 0.6F);
        float& height = terrain.heights.at(x, y);
        height -= weight * std::clamp(0.85F * height, 0.0F, 22 * ground.lift);
      }
    }
  }
}

Basins make_lakes(Terrain& terrain, int count, float lift, bool users_own) {
  constexpr double kPoints = 257 * 257;
  const auto points = static_cast<double>(terrain.heights.values.size());
  Raster depths = shrunk(terrain.heights, std::clamp(points / 4, kPoints, 4 * kPoints));
  const auto ratio = [](std::size_t fine, std::size_t coarse) {
    return static_cast<float>(fine - 1) / static_cast<float>(coarse - 1);
  };
  Basins basins{
      {},
      {},
      {ratio(terrain.heights.width, depths.width), ratio(terrain.heights.height, depths.height)}};
  if (users_own) {
    // It may be dead level, where water needs some reason to choose its way.
    Raster swell(depths.width, depths.height);
    fill_with_noise(
        swell,
        {terrain.seed, static_cast<double>(std::max(depths.width, depths.height)) / 6, 4, lift});
    std::ranges::transform(depths.values, swell.values, depths.values.begin(),
                           [&](float height, float noise) {
                             return height > 0 ? height + 2 * (lift + noise) + lift : height;
                           });
  }
  basins.heights = filled(depths, 0.0015F * terrain.spacing * basins.ratio.x, terrain.seed);
  basins.drainage.route(basins.heights, terrain.seed);
  std::ranges::transform(basins.heights.values, depths.values, depths.values.begin(), std::minus());

  const Regions regions(above(depths, 0.3F * lift), true);
  std::vector<bool> kept(regions.sizes.size());
  for (const Hollow& hollow : hollows_of(regions, depths, basins.ratio)) {
    const std::size_t before = terrain.lakes.size();
    if (std::cmp_less(before, count) && regions.sizes[hollow.region] > 3) {
      flood(terrain, box_between(hollow.low, hollow.high, terrain.heights), lift);
    }
    kept[hollow.region] = terrain.lakes.size() > before;
  }
  for (const Regions::Run& run : regions.runs) {
    std::fill_n(&depths.at(run.first, run.row), kept[run.region] ? run.end - run.first : 0, 0.0F);
  }
  if (!users_own) {
    add_silt(terrain, depths);
  }
  return basins;
}

}  // namespace holm::terrain
