// Erosion works at every scale, coarsest first. Each scale passes its change on to the next, which
// widens its valleys, and then cuts its own gullies into their sides.

#include "terrain/erosion.hpp"

#include <cmath>

#include "base/dispatch.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "field/raster_ops.hpp"
#include "holm/random.hpp"
#include "terrain/drainage.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/erosion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::terrain::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// Thermal erosion: soil creeps downhill everywhere, and rock slides where the slope is over the
/// talus. The slope is the true gradient's, so heaps are cones and not pyramids.
void slide(Raster& heights, float talus, float creep, float rate, Raster& loose, Raster& next) {
  const std::size_t width = heights.width;
  const auto inside = [&](const auto& work) HWY_ATTR {
    for (std::size_t y = 1; y + 1 < heights.height; ++y) {
      for_floats(y * width + 1, (y + 1) * width - 1, work);
    }
  };
  inside([&](auto tag, std::size_t point) HWY_ATTR {
    const float* const here = &heights.values[point];
    const auto east = hn::LoadU(tag, here + 1) - hn::LoadU(tag, here - 1);
    const auto south = hn::LoadU(tag, here + width) - hn::LoadU(tag, here - width);
    const auto limit = hn::Set(tag, 2 * talus);
    const auto excess =
        all(east, 1) - limit / hn::Max(limit, hn::Sqrt(east * east + south * south));
    hn::StoreU(hn::Min(all(east, 0.11F), excess * all(east, rate) + all(east, creep)), tag,
               &loose.values[point]);
  });
  next = heights;
  inside([&](auto tag, std::size_t point) HWY_ATTR {
    const auto height = hn::LoadU(tag, &heights.values[point]);
    const auto own = hn::LoadU(tag, &loose.values[point]);
    auto sum = height;
    for (const std::size_t other : {point - 1, point + 1, point - width, point + width}) {
      sum = sum + (hn::LoadU(tag, &heights.values[other]) - height) *
                      (own + hn::LoadU(tag, &loose.values[other]));
    }
    hn::StoreU(sum, tag, &next.values[point]);
  });
  std::swap(heights, next);
}

/// The sea bed stays as it was, and land stays land.
void keep_coast(std::span<const float> before, std::span<float> heights) {
  for_floats(0, heights.size(), [&](auto tag, std::size_t point) HWY_ATTR {
    const auto old = hn::LoadU(tag, &before[point]);
    const auto kept = hn::Max(hn::LoadU(tag, &heights[point]), old * all(old, 0.15F));
    hn::StoreU(hn::IfThenElse(old > hn::Zero(tag), hn::Min(kept, old * all(old, 4)), old), tag,
               &heights[point]);
  });
}

}  // namespace
}  // namespace holm::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::terrain {
namespace {

/// One scale of the work.
struct Scale {
  float spacing;
  int passes;
  /// Whether water crosses hollows. At fine scales it is left in them.
  bool spills;
};

/// Hydraulic erosion by the stream power law, in the implicit form of Braun and Willett (2013): a
/// point sinks towards its receiver, the more the larger its catchment. Slow streams then drop some
/// of their load.
void cut_streams(Raster& heights, const Drainage& drainage, float strength, float spacing,
                 Raster& load) {
  constexpr float kWidestStream = 7;
  const float flat = 0.04F * spacing;
  std::vector<float>& values = heights.values;
  std::ranges::fill(load.values, 0.0F);
  for (std::size_t index = drainage.order.size(); index-- > 0;) {
    const std::uint32_t point = drainage.order[index];
    const float power =
        strength * std::min(kWidestStream, std::sqrt(drainage.catchments[point]) - 0.8F);
    const float drop =
        std::max(0.0F, values[point] - std::max(0.0F, values[drainage.receiver(point)]));
    // The gentlest slopes are spared, so that valleys keep their fall.
    const float cut = drop * drop * power / ((1 + power) * (drop + flat));
    values[point] -= cut;
    load.values[point] = cut;
  }
}

void erode_at(Raster& heights, const Raster& before, const Scale& scale, const Erosion& erosion,
              std::uint64_t seed) {
  const auto slide_once = HOLM_DISPATCH(slide);
  const auto restore = HOLM_DISPATCH(keep_coast);
  Drainage drainage;
  Raster loose(heights.width, heights.height);
  Raster scratch = loose;
  Random random(seed);
  for (int pass = 0; pass < scale.passes; ++pass) {
    restore(before.values, heights.values);
    if (erosion.hydraulic > 0) {
      const std::uint64_t key = random.next();
      scale.spills ? drainage.route(filled(heights, 0.002F * scale.spacing, key), key)
                   : drainage.route(heights, key);
      cut_streams(heights, drainage, erosion.hydraulic * 0.8F / static_cast<float>(scale.passes),
                  scale.spacing, scratch);
    }
    for (int times = 0; times < 2 && erosion.thermal > 0; ++times) {
      slide_once(heights, erosion.talus * scale.spacing,
                 0.04F * erosion.thermal / static_cast<float>(scale.passes), 0.4F * erosion.thermal,
                 loose, scratch);
    }
  }
  restore(before.values, heights.values);
}

Raster change_between(const Raster& before, Raster after) {
  std::ranges::transform(after.values, before.values, after.values.begin(), std::minus());
  return after;
}

/// Adds the coarser scale's change to a window on the land, and erodes that.
Raster eroded(const Raster& before, const Window& window, const Raster& change, const Scale& scale,
              const Erosion& erosion, std::uint64_t seed) {
  Raster heights(before.width, before.height);
  resample(change, window, heights);
  std::ranges::transform(heights.values, before.values, heights.values.begin(), std::plus());
  erode_at(heights, before, scale, erosion, seed);
  return heights;
}

/// A fine scale's gullies are short, so tiles with a margin can be eroded apart. They are blended
/// where they overlap.
Raster eroded_in_tiles(const Raster& before, const Raster& change, const Scale& scale,
                       const Erosion& erosion, std::uint64_t seed, const Control& control) {
  static constexpr std::size_t kMargin = 8;
  const auto columns = divide_up<std::size_t>(before.width, 272);
  const auto rows = divide_up<std::size_t>(before.height, 272);
  Raster after(before.width, before.height);
  run_in_order(columns * rows, control.threads, [&](std::uint64_t tile) -> Sequel {
    if (control.cancelled()) {
      return {};
    }
    const auto span_of = [](std::size_t index, std::size_t count, std::size_t length) {
      const std::size_t first = index * length / count;
      return std::pair(first - std::min(first, kMargin),
                       std::min(length, (index + 1) * length / count + kMargin));
    };
    const auto [left, right] = span_of(tile % columns, columns, before.width);
    const auto [top, bottom] = span_of(tile / columns, rows, before.height);
    const Window window{left, top, before.width, before.height};
    Raster part = cropped(before, left, top, right - left, bottom - top);
    if (range_of(part).second > 0) {
      part = eroded(part, window, change, scale, erosion, Random(seed, tile).next());
    }
    return [&after, window, part = std::move(part)] {
      const auto share = [](std::size_t origin, std::size_t at) {
        return origin == 0 ? 1
                           : smooth_step(0.5F * kMargin, 1.5F * kMargin, static_cast<float>(at));
      };
      for (std::size_t y = 0; y < part.height; ++y) {
        const std::size_t blended =
            share(window.y, y) < 1 ? part.width : std::min(part.width, 2 * kMargin);
        float* const row = &after.at(window.x, window.y + y);
        for (std::size_t x = 0; x < blended; ++x) {
          const float weight = share(window.x, x) * share(window.y, y);
          row[x] = weight < 1 ? mix(row[x], part.at(x, y), weight) : part.at(x, y);
        }
        std::ranges::copy(part.row(y).subspan(blended), row + blended);
      }
    };
  });
  return after;
}

}  // namespace

void erode(Raster& heights, const Erosion& erosion, std::uint64_t seed, const Control& control) {
  if (erosion.hydraulic <= 0 && erosion.thermal <= 0) {
    return;
  }
  // The scales halve from the widest, so that a larger size only adds finer ones.
  const auto across = static_cast<float>(heights.width - 1) * erosion.spacing;
  const auto down = static_cast<float>(heights.height - 1) * erosion.spacing;
  std::vector<float> spacings;
  float coarse = erosion.widest;
  while (coarse > 1.4F * erosion.spacing) {
    spacings.push_back(coarse);
    coarse /= 2;
  }
  spacings.push_back(erosion.spacing);
  std::vector<Raster> pyramid(spacings.size());
  pyramid.back() = std::move(heights);
  for (std::size_t level = spacings.size() - 1; level-- > 0;) {
    const auto points = [&](float metres) {
      return 1 + static_cast<std::size_t>(std::max(1.0F, std::round(metres / spacings[level])));
    };
    pyramid[level] = resampled(pyramid[level + 1], points(across), points(down));
  }

  Raster change(2, 2);
  for (std::size_t level = 0; level < pyramid.size() && !control.cancelled(); ++level) {
    const Raster before = std::move(pyramid[level]);
    const std::uint64_t key = Random(seed, level).next();
    const Scale scale{spacings[level], level < 2 ? 5 : 3, level < 2};
    heights = scale.spills
                  ? eroded(before, {0, 0, before.width, before.height}, change, scale, erosion, key)
                  : eroded_in_tiles(before, change, scale, erosion, key, control);
    if (level + 1 < pyramid.size()) {
      change = change_between(before, std::move(heights));
    }
  }
}

}  // namespace holm::terrain
#endif
