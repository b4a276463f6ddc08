#include "render/surface_picture.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "field/image_ops.hpp"
#include "holm/surface.hpp"
#include "mesh/geometry.hpp"
#include "tileset/shape.hpp"

namespace holm {
namespace {

using Point = std::array<float, 2>;

/// Twice the area, which is positive anticlockwise as y runs south.
float area_of(Point a, Point b, Point c) {
  return (b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1]);
}

/// Draws the part of a picture between `sources` into the triangle of `places`.
void fill(Image& image, const std::array<Point, 3>& places, const std::array<Point, 3>& sources,
          const Atlas& atlas, std::uint32_t entry) {
  const float whole = area_of(places[0], places[1], places[2]);
  const auto range = [&](std::size_t axis, std::size_t length) {
    const auto [least, most] = std::minmax({places[0][axis], places[1][axis], places[2][axis]});
    return std::pair(static_cast<std::size_t>(std::max(0.0F, least)),
                     std::min(length, static_cast<std::size_t>(std::max(0.0F, most)) + 1));
  };
  const auto [left, right] = range(0, image.width);
  const auto [top, bottom] = range(1, image.height);
  for (std::size_t y = top; y < bottom && whole > 0; ++y) {
    for (std::size_t x = left; x < right; ++x) {
      const Point at{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      const float first = area_of(at, places[1], places[2]) / whole;
      const float second = area_of(places[0], at, places[2]) / whole;
      const float third = 1 - first - second;
      const auto source = [&](std::size_t axis) {
        return sources[0][axis] * first + sources[1][axis] * second + sources[2][axis] * third;
      };
      if (std::min({first, second, third}) >= -1e-4F) {
        const Rgba colour = pixel_at(atlas.picture(entry), atlas.width, {source(0), source(1)});
        Rgba& pixel = image.pixels[y * image.width + x];
        pixel = colour.a >= pixel.a / 2 ? colour : pixel;
      }
    }
  }
}

Point mean_of(std::span<const Point> points) {
  Point sum{};
  for (const Point point : points) {
    sum = {sum[0] + point[0], sum[1] + point[1]};
  }
  return {sum[0] / static_cast<float>(points.size()), sum[1] / static_cast<float>(points.size())};
}

/// As a fan from the middle.
void draw_cell(Image& image, std::span<const Point> places, const Legend& legend,
               std::uint32_t entry) {
  const TileShape shape = shape_of(legend, entry);
  std::vector<Point> sources(places.size());
  std::ranges::generate(
      sources, [&, corner = std::size_t{0}]() mutable { return shape.corner_in_box(corner++); });
  const Point middle = mean_of(sources);
  // The pixels that a slanting edge cuts are partly clear.
  const float inset = shape.corners == 4
                          ? 1
                          : std::max(0.5F, 1 - (shape.corners == 3 ? 6.0F : 3.0F) /
                                                   static_cast<float>(legend.atlas.width));
  for (Point& source : sources) {
    source = {middle[0] + (source[0] - middle[0]) * inset,
              middle[1] + (source[1] - middle[1]) * inset};
  }
  for (std::size_t corner = 0; corner < places.size(); ++corner) {
    const std::size_t next = (corner + 1) % places.size();
    fill(image, {mean_of(places), places[corner], places[next]},
         {middle, sources[corner], sources[next]}, legend.atlas, entry);
  }
}

}  // namespace

Image draw_surface(const TileMap& map, std::size_t tile_pixels) {
  constexpr float kLongestSide = 8192;
  if (!map.surface->has_faces()) {
    fail("a graph has no shape, so its map has no picture. Write .csv or .json.");
  }
  const Faces faces = map.surface->faces();
  Box box;
  std::ranges::for_each(faces.points, [&](Vec3 point) { box.add(point); });
  const Vec3 extent = box.extent();
  const float cell = std::sqrt(extent.x * extent.z / static_cast<float>(faces.size()));
  const float scale =
      std::min(static_cast<float>(tile_pixels) / cell, kLongestSide / std::max(extent.x, extent.z));
  if (!(cell > 0)) {
    fail("the grid has no area when it is seen from above.");
  }
  Image image{static_cast<std::size_t>(extent.x * scale) + 1,
              static_cast<std::size_t>(extent.z * scale) + 1,
              {}};
  image.pixels.resize(image.width * image.height);
  std::vector<Cell> order(faces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](Cell face) { return std::pair(faces.points[faces[face][0]].y, face); });
  const auto width = static_cast<Cell>(map.size.width);
  std::vector<Point> places;
  for (const Cell face : order) {
    places.clear();
    for (const std::uint32_t point : faces[face]) {
      places.push_back({(faces.points[point].x - box.low.x) * scale,
                        (faces.points[point].z - box.low.z) * scale});
    }
    for (std::size_t storey = 0; storey < map.layers(); ++storey) {
      draw_cell(image, places, *map.legend, map.row(storey, face / width)[face % width]);
    }
  }
  return image;
}

}  // namespace holm
