// The cells that a map's named objects mark.

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "formats/tiled_geometry.hpp"
#include "formats/tiled_legend.hpp"

namespace holm {
namespace {

using Point = std::array<double, 2>;

/// From the object's own position, before its rotation.
std::vector<Point> outline_of(pugi::xml_node object) {
  std::vector<Point> points;
  for (const char* const shape : {"polygon", "polyline"}) {
    for (const std::string_view point : words(object.child(shape).attribute("points").value())) {
      const std::vector<std::string_view> pair = split(point, ',');
      points.push_back({parse_number<double>(pair.front()).value_or(0),
                        parse_number<double>(pair.back()).value_or(0)});
    }
  }
  const double width = real_attribute(object, "width", 0);
  // A tile object hangs from its bottom-left corner.
  const double height =
      real_attribute(object, "height", 0) * (object.attribute("gid").empty() ? 1 : -1);
  for (int degrees = 0; degrees < 360 && !object.child("ellipse").empty(); degrees += 10) {
    const auto [cosine, sine] = cos_and_sin(static_cast<float>(degrees));
    points.push_back({width * (1 + cosine) / 2, height * (1 + sine) / 2});
  }
  return points.empty() ? std::vector<Point>{{0, 0}, {width, 0}, {width, height}, {0, height}}
                        : points;
}

/// In cells from the map's first.
std::vector<Point> placed_outline(pugi::xml_node object, const TiledFrame& frame) {
  const std::array<int, 2> step = TiledGeometry(frame).object_step();
  const auto [cosine, sine] =
      cos_and_sin(static_cast<float>(std::fmod(real_attribute(object, "rotation", 0), 360)));
  const Point origin{real_attribute(object, "x", 0), real_attribute(object, "y", 0)};
  std::vector<Point> points = outline_of(object);
  for (Point& point : points) {
    point = {(origin[0] + point[0] * cosine - point[1] * sine) / step[0] - frame.left,
             (origin[1] + point[0] * sine + point[1] * cosine) / step[1] - frame.top};
    if (!(std::abs(point[0]) + std::abs(point[1]) < 1e9)) {
      fail("the object is absurdly far out.");
    }
  }
  return points;
}

/// The spans of a row that a closed outline has at `y`.
std::vector<Point> spans_at(std::span<const Point> outline, double y) {
  std::vector<double> crossings;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const auto [from, to] = std::pair(outline[index], outline[(index + 1) % outline.size()]);
    if ((from[1] <= y) != (to[1] <= y)) {
      crossings.push_back(from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]));
    }
  }
  std::ranges::sort(crossings);
  std::vector<Point> spans;
  for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
    spans.push_back({crossings[index], crossings[index + 1]});
  }
  return spans;
}

/// An area has the cells whose middles it covers, and a line those that it crosses. One that so has
/// none has the cell of its own middle.
void add_places(pugi::xml_node object, const TiledFrame& frame, Size size,
                std::vector<Draft::Place>& places) {
  const std::vector<Point> outline = placed_outline(object, frame);
  const std::size_t before = places.size();
  const auto add = [&](double first, double last, double y) {
    first = std::max(0.0, std::floor(first));
    last = std::min(size.width - 1.0, std::floor(last));
    if (first <= last && y >= 0 && y < size.height) {
      places.push_back({object.attribute("name").value(),
                        {static_cast<int>(first), static_cast<int>(y), 0},
                        {static_cast<int>(last), static_cast<int>(y), 0}});
    }
  };
  const bool line = !object.child("polyline").empty();
  for (int y = 0; y < size.height && !line; ++y) {
    for (const Point span : spans_at(outline, y + 0.5)) {
      add(span[0] + 0.5, span[1] - 0.5, y);
    }
  }
  Point sum{};
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const auto [from, to] =
        std::pair(outline[index], outline[std::min(index + 1, outline.size() - 1)]);
    const double length = std::min(std::abs(to[0] - from[0]) + std::abs(to[1] - from[1]),
                                   4.0 * (size.width + size.height));
    for (int step = 0, steps = 1 + static_cast<int>(4 * length); line && step < steps; ++step) {
      const double x = from[0] + (to[0] - from[0]) * step / steps;
      add(x, x, from[1] + (to[1] - from[1]) * step / steps);
    }
    sum = {sum[0] + from[0], sum[1] + from[1]};
  }
  if (const auto count = static_cast<double>(outline.size()); places.size() == before) {
    add(sum[0] / count, sum[0] / count, sum[1] / count);
  }
}

}  // namespace

std::vector<Draft::Place> places_of(const TiledFrame& frame, Size size) {
  std::vector<Draft::Place> places;
  for (const pugi::xml_node node : elements_under(frame.root())) {
    if (is_named(node, "object") && *node.attribute("name").value() != '\0' &&
        !is_named(node.parent().parent(), "tile")) {
      at_place(frame.file->place(node), [&] { add_places(node, frame, size, places); });
    }
  }
  return places;
}

}  // namespace holm
