#include "holm/land.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "terrain/canvas.hpp"

namespace holm {
namespace {

using terrain::Canvas;
using terrain::Stroke;
using Kind = Stroke::Kind;

Canvas survey_of(const terrain::Ground& ground) {
  constexpr float kSide = 127;
  const float spacing = std::sqrt(ground.extent.x * ground.extent.y) / kSide;
  const auto points = [&](float metres) {
    return static_cast<std::size_t>(std::max(2.0F, std::round(metres / spacing))) + 1;
  };
  const std::size_t width = points(ground.extent.x);
  const std::size_t height = points(ground.extent.y);
  return {ground, {0, 0, width, height}, width, height};
}

}  // namespace

Land::Land(const terrain::Ground& ground)
    : painting_(std::make_unique<terrain::Painting>(
          terrain::Painting{ground, survey_of(ground), 0, {}})) {
  const Canvas& survey = painting_->survey;
  painting_->land_points = static_cast<std::ptrdiff_t>(
      above(survey.ground, 0).cropped(0, 0, survey.width, survey.ground.height).count());
}

Land::~Land() = default;

Point Land::extent() const { return painting_->ground.extent; }

bool Land::contains(Point point) const {
  return point.x >= 0 && point.y >= 0 && point.x <= extent().x && point.y <= extent().y;
}

float Land::height(Point point) const {
  const Canvas& survey = painting_->survey;
  if (std::isnan(point.x + point.y)) {
    fail("An agent asked for the height at a place that is not a number.");
  }
  return sample(survey.heights, std::min(point.x, extent().x) / survey.spacing.x,
                point.y / survey.spacing.y);
}

Point Land::slope(Point point, float radius) const {
  const auto rise = [&](Point step) {
    return (height(point + step) - height(point - step)) / (2 * radius);
  };
  return {rise({radius, 0}), rise({0, radius})};
}

double Land::land_share() const {
  const Canvas& survey = painting_->survey;
  return static_cast<double>(painting_->land_points) /
         static_cast<double>(survey.width * survey.ground.height);
}

std::optional<Point> Land::random_land(Random& random) const {
  for (int tries = 0; tries < 400; ++tries) {
    const Point point{random_between(random, 0, extent().x), random_between(random, 0, extent().y)};
    if (height(point) > 0) {
      return point;
    }
  }
  return std::nullopt;
}

std::optional<Point> Land::shore(Point from, Point direction, float limit) const {
  const float stride = 1.5F * painting_->survey.spacing.x;
  const Point step = unit(direction) * stride;
  float before = height(from);
  while (limit > 0 && contains(from + step)) {
    limit -= stride;
    const float next = height(from + step);
    if ((before > 0) != (next > 0)) {
      return from + step * (before / (before - next));
    }
    before = next;
    from = from + step;
  }
  return std::nullopt;
}

void Land::raise(const Brush& brush, float metres) { paint({Kind::kRaise, brush, metres}); }

void Land::heap(const Brush& brush, float metres) {
  paint({Kind::kHeap, brush, std::max(0.0F, metres)});
}

void Land::ridge(const Brush& brush, Point to, float metres, float metres_at_end) {
  paint({Kind::kRidge, brush, metres, to, metres_at_end});
}

void Land::level(const Brush& brush, float height, Point slope, float strength) {
  paint({Kind::kLevel, brush, height, slope, std::clamp(strength, 0.0F, 1.0F)});
}

void Land::flatten(const Brush& brush, float metres) {
  paint({Kind::kFlatten, brush, std::max(metres, 1e-3F)});
}

void Land::paint(const Stroke& stroke) {
  const Brush& brush = stroke.brush;
  if (!std::isfinite(brush.at.x + brush.at.y + brush.radius + brush.ragged + stroke.metres +
                     stroke.other.x + stroke.other.y + stroke.amount) ||
      brush.radius < 1e-6F || brush.ragged < 0) {
    fail(
        "An agent's stroke needs finite numbers, a radius above 0, and a raggedness of 0 or more.");
  }
  painting_->land_points += painting_->survey.paint(stroke);
  painting_->strokes.push_back(stroke);
}

// A tile at a time, so that its rasters stay in the cache through all the strokes.
Raster Land::heights(std::size_t width, std::size_t height, const Control& control) const {
  if (width < 2 || height < 2) {
    fail("Heights need at least 2x2 points.");
  }
  const auto tile_width =
      round_up<std::size_t>(divide_up(width, divide_up<std::size_t>(width, 192)), 16);
  const std::size_t tile_height = divide_up(height, divide_up<std::size_t>(height, 64));
  const std::size_t columns = divide_up(width, tile_width);
  Raster whole(width, height);
  run_each(columns * divide_up(height, tile_height),
           threads_worth(10.0 * static_cast<double>(width * height), control.threads),
           [&](std::size_t tile) {
             if (control.cancelled()) {
               return;
             }
             const Window window{tile % columns * tile_width, tile / columns * tile_height, width,
                                 height};
             Canvas canvas(painting_->ground, window, std::min(tile_width, width - window.x),
                           std::min(tile_height, height - window.y));
             for (const Stroke& stroke : painting_->strokes) {
               canvas.paint(stroke);
             }
             canvas.copy_to(whole);
           });
  return whole;
}

}  // namespace holm
