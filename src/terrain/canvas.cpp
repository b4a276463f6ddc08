#include "terrain/canvas.hpp"

#include <cmath>

#include "base/dispatch.hpp"
#include "base/maths.hpp"
#include "holm/noise.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/canvas.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::terrain::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> kTag;
using Floats = hn::Vec<decltype(kTag)>;

HWY_INLINE Floats of(float value) { return hn::Set(kTag, value); }

/// Nearly the same near 0, and never as far from it as `limit`.
HWY_INLINE Floats pressed(Floats value, float limit) {
  return value * of(limit) / (of(limit) + hn::Abs(value));
}

/// The points under one vector, as a stroke sees them.
struct Spot {
  std::size_t index;
  /// From the brush's middle, without and with their straying.
  Floats x;
  Floats y;
  Floats strayed_x;
  Floats strayed_y;
  Floats ground;
  Floats relief;

  [[nodiscard]] HWY_INLINE Floats weight(float radius) const {
    const Floats left = hn::Max(
        of(0), of(1) - (strayed_x * strayed_x + strayed_y * strayed_y) * of(1 / (radius * radius)));
    return left * left;
  }
};

/// The first and the end of the points from `low` to `high` metres, of `count` from `origin`.
std::pair<std::size_t, std::size_t> points_within(float low, float high, float spacing,
                                                  std::size_t origin, std::size_t count) {
  return points_between(low / spacing - static_cast<float>(origin) - 1,
                        high / spacing - static_cast<float>(origin) + 1, count);
}

/// Calls `change` for the points within the stroke's reach, and perhaps others, which it must leave
/// as they are.
template <typename Change>
HWY_INLINE std::ptrdiff_t for_spots(Canvas& canvas, const Brush& brush, Point to,
                                    const Change& change) {
  const float stray = brush.radius * brush.ragged;
  const float reach = brush.radius + stray;
  const auto [left, right] =
      points_within(std::min(brush.at.x, to.x) - reach, std::max(brush.at.x, to.x) + reach,
                    canvas.spacing.x, canvas.window.x, canvas.width);
  const auto [top, bottom] =
      points_within(std::min(brush.at.y, to.y) - reach, std::max(brush.at.y, to.y) + reach,
                    canvas.spacing.y, canvas.window.y, canvas.ground.height);
  std::ptrdiff_t gained = 0;
  for (std::size_t y = top; y < bottom && left < right; ++y) {
    const Floats south =
        of(static_cast<float>(canvas.window.y + y) * canvas.spacing.y - brush.at.y);
    for (std::size_t x = left - left % hn::Lanes(kTag); x < right; x += hn::Lanes(kTag)) {
      const std::size_t index = y * canvas.ground.width + x;
      const auto load = [&](const Raster& raster)
                            HWY_ATTR { return hn::LoadU(kTag, &raster.values[index]); };
      const Floats column = hn::Iota(kTag, 0) + of(static_cast<float>(canvas.window.x + x));
      const Floats east = column * of(canvas.spacing.x) - of(brush.at.x);
      Spot spot{index,
                east,
                south,
                east + load(canvas.stray_x) * of(stray),
                south + load(canvas.stray_y) * of(stray),
                load(canvas.ground),
                load(canvas.relief)};
      const auto inside = column < of(static_cast<float>(canvas.window.x + canvas.width));
      gained -=
          static_cast<std::ptrdiff_t>(hn::CountTrue(kTag, hn::And(inside, spot.ground > of(0))));
      change(spot);
      gained +=
          static_cast<std::ptrdiff_t>(hn::CountTrue(kTag, hn::And(inside, spot.ground > of(0))));
      const Floats kept = load(canvas.reach) * eased(spot.ground * of(1 / canvas.foot));
      hn::StoreU(spot.ground, kTag, &canvas.ground.values[index]);
      hn::StoreU(spot.relief, kTag, &canvas.relief.values[index]);
      hn::StoreU(spot.ground + spot.relief * kept, kTag, &canvas.heights.values[index]);
    }
  }
  return gained;
}

std::ptrdiff_t paint_ridge(Canvas& canvas, const Stroke& stroke) {
  const Point line = stroke.other - stroke.brush.at;
  const Point along = line * (1 / std::max(dot(line, line), 1e-6F));
  return for_spots(canvas, stroke.brush, stroke.other, [&](Spot& spot) HWY_ATTR {
    const Floats share = within_one(spot.strayed_x * of(along.x) + spot.strayed_y * of(along.y));
    const Floats x = spot.strayed_x - share * of(line.x);
    const Floats y = spot.strayed_y - share * of(line.y);
    const Floats near =
        hn::Max(of(0), of(1) - hn::Sqrt(x * x + y * y) * of(1 / stroke.brush.radius));
    const Floats crest = of(stroke.metres) + share * of(stroke.amount - stroke.metres);
    const Floats rough = of(1) + of(0.45F) * hn::LoadU(kTag, &canvas.grain.values[spot.index]);
    spot.relief = hn::Max(spot.relief, crest * near * (of(0.2F) + of(0.8F) * near) * rough);
  });
}

std::ptrdiff_t paint_level(Canvas& canvas, const Stroke& stroke) {
  return for_spots(canvas, stroke.brush, stroke.brush.at, [&](Spot& spot) HWY_ATTR {
    const Floats weight =
        hn::IfThenElseZero(spot.ground > of(0),
                           eased(spot.weight(stroke.brush.radius) * of(1.5F)) * of(stroke.amount));
    const Floats plane =
        of(stroke.metres) + spot.x * of(stroke.other.x) + spot.y * of(stroke.other.y);
    // Relief fades out near the coast, and so does what takes its place.
    const Floats inland = eased(spot.ground * of(1 / canvas.foot));
    spot.ground =
        spot.ground + (hn::Max(plane, spot.ground * of(0.05F)) - spot.ground) * weight * inland;
    spot.relief = spot.relief - spot.relief * weight;
  });
}

std::ptrdiff_t paint_settling(Canvas& canvas, const Stroke& stroke) {
  Raster rise(canvas.ground.width, canvas.ground.height);
  resample(stroke.settling->rise, canvas.window, rise);
  resample(stroke.settling->reach, canvas.window, canvas.reach);
  return for_spots(canvas, {{}, 1e12F, 0}, {}, [&](Spot& spot) HWY_ATTR {
    const Floats rough = of(1) + of(0.6F) * hn::LoadU(kTag, &canvas.grain.values[spot.index]);
    spot.ground = pressed(spot.ground - of(stroke.metres), stroke.amount) +
                  hn::LoadU(kTag, &rise.values[spot.index]) * rough;
  });
}

std::ptrdiff_t paint_stroke(Canvas& canvas, const Stroke& stroke) {
  const Brush& brush = stroke.brush;
  switch (stroke.kind) {
    case Stroke::Kind::kRaise:
      return for_spots(canvas, brush, brush.at, [&](Spot& spot) HWY_ATTR {
        spot.ground = spot.ground + spot.weight(brush.radius) * of(stroke.metres);
      });
    case Stroke::Kind::kHeap:
      return for_spots(canvas, brush, brush.at, [&](Spot& spot) HWY_ATTR {
        spot.relief = spot.relief + spot.weight(brush.radius) * of(stroke.metres);
      });
    case Stroke::Kind::kFlatten:
      return for_spots(canvas, brush, brush.at, [&](Spot& spot) HWY_ATTR {
        const Floats weight = spot.weight(brush.radius);
        spot.ground = spot.ground + (pressed(spot.ground, stroke.metres) - spot.ground) * weight;
        spot.relief = spot.relief - spot.relief * weight;
      });
    case Stroke::Kind::kRidge:
      return paint_ridge(canvas, stroke);
    case Stroke::Kind::kLevel:
      return paint_level(canvas, stroke);
    default:
      return paint_settling(canvas, stroke);
  }
}

/// Keeps the noise within the reach that strokes allow for, and roughens the ground with it.
void prime(Canvas& canvas, float roughness) {
  for_floats(0, canvas.ground.values.size(), [&](auto tag, std::size_t index) HWY_ATTR {
    for (Raster* const noise : {&canvas.stray_x, &canvas.stray_y, &canvas.grain}) {
      const auto value = hn::LoadU(tag, &noise->values[index]);
      hn::StoreU(value / hn::Sqrt(all(value, 1) + value * value), tag, &noise->values[index]);
    }
    const auto ground = hn::LoadU(tag, &canvas.ground.values[index]) +
                        hn::LoadU(tag, &canvas.heights.values[index]) * hn::Set(tag, roughness);
    hn::StoreU(ground, tag, &canvas.ground.values[index]);
    hn::StoreU(ground, tag, &canvas.heights.values[index]);
  });
}

}  // namespace
}  // namespace holm::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::terrain {

Canvas::Canvas(const Ground& start, const Window& place, std::size_t columns, std::size_t rows)
    : window(place),
      width(columns),
      spacing{start.extent.x / static_cast<float>(place.whole_width - 1),
              start.extent.y / static_cast<float>(place.whole_height - 1)},
      foot(3 * start.lift),
      ground(round_up<std::size_t>(columns, 16), rows),
      relief(ground),
      reach(ground.width, rows, 1),
      heights(ground),
      stray_x(ground),
      stray_y(ground),
      grain(ground) {
  std::uint64_t key = 0;
  const auto fill = [&](Raster& raster, double wavelength, float gain) {
    // Octaves go on down to about three points, so a larger size adds detail to the same land.
    wavelength *= start.scale;
    const auto finest = static_cast<std::uint32_t>(wavelength / (3 * spacing.x));
    const Noise noise{Random(start.seed, ++key).next(), wavelength,
                      std::max(1, static_cast<int>(std::bit_width(finest))), 1, gain};
    fill_with_noise(raster, noise, static_cast<std::int64_t>(place.x),
                    static_cast<std::int64_t>(place.y), spacing.x);
  };
  fill(stray_x, 430, 0.52F);
  fill(stray_y, 430, 0.52F);
  fill(grain, 520, 0.5F);
  fill(heights, 900, 0.62F);
  resample(*start.heights, window, ground);
  HOLM_DISPATCH(prime)(*this, start.roughness);
}

std::ptrdiff_t Canvas::paint(const Stroke& stroke) {
  return HOLM_DISPATCH(paint_stroke)(*this, stroke);
}

void Canvas::copy_to(Raster& whole) const {
  for (std::size_t y = 0; y < heights.height; ++y) {
    std::ranges::copy(heights.row(y).first(width), &whole.at(window.x, window.y + y));
  }
}

}  // namespace holm::terrain
#endif
