// The corners of tiles, and pictures that are not square.

#include "tileset/shape.hpp"

#include "base/maths.hpp"
#include "field/image_ops.hpp"

namespace holm {
namespace {

using Point = std::array<float, 2>;

/// The least and the most of its corners on each axis.
std::array<Point, 2> bounds_of(TileShape shape) {
  std::array<Point, 2> box{};
  for (std::size_t index = 0; index < 2 * shape.corners; ++index) {
    const std::size_t axis = index % 2;
    box[0][axis] = std::min(box[0][axis], shape.corner(index / 2)[axis]);
    box[1][axis] = std::max(box[1][axis], shape.corner(index / 2)[axis]);
  }
  return box;
}

Point within(const std::array<Point, 2>& box, Point point) {
  return {(point[0] - box[0][0]) / (box[1][0] - box[0][0]),
          (point[1] - box[0][1]) / (box[1][1] - box[0][1])};
}

}  // namespace

std::array<float, 2> TileShape::corner(std::size_t index) const {
  const auto count = static_cast<float>(corners);
  const float radius = 0.5F / cos_and_sin(180 / count)[1];
  const auto [cosine, sine] =
      cos_and_sin(30 * static_cast<float>(first) + (360 * static_cast<float>(index) - 180) / count);
  return {radius * cosine, -radius * sine};
}

std::array<float, 2> TileShape::corner_in_box(std::size_t index) const {
  return within(bounds_of(*this), corner(index));
}

float TileShape::apothem() const {
  const auto [cosine, sine] = cos_and_sin(180 / static_cast<float>(corners));
  return cosine / sine / 2;
}

Rgba pixel_at(std::span<const Rgba> pixels, std::size_t width, std::array<float, 2> at) {
  const auto index = [](float share, std::size_t length) {
    return std::min(static_cast<std::size_t>(std::max(0.0F, share) * static_cast<float>(length)),
                    length - 1);
  };
  return pixels[index(at[1], pixels.size() / width) * width + index(at[0], width)];
}

Image oriented(const Image& image, TileShape shape, Orientation orientation) {
  if (shape.corners == 4 || twelfths_of(orientation) % 6 == 0) {
    return oriented(image, orientation);
  }
  const auto [low, high] = bounds_of(shape.oriented(orientation));
  const std::array<Point, 2> source = bounds_of(shape);
  const auto [cosine, sine] = cos_and_sin(30 * static_cast<float>(twelfths_of(orientation)));
  const auto along = [](std::size_t pixel, std::size_t length, float first, float last) {
    return first + (last - first) * (static_cast<float>(pixel) + 0.5F) / static_cast<float>(length);
  };
  Image result = image;
  for (std::size_t pixel = 0; pixel < result.pixels.size(); ++pixel) {
    const float x = along(pixel % image.width, image.width, low[0], high[0]) *
                    (is_mirrored(orientation) ? -1.0F : 1.0F);
    const float y = along(pixel / image.width, image.height, low[1], high[1]);
    result.pixels[pixel] = pixel_at(image.pixels, image.width,
                                    within(source, {x * cosine - y * sine, y * cosine + x * sine}));
  }
  return result;
}

std::vector<std::uint32_t> read_slanting_edge(const Image& image, TileShape shape, Side side,
                                              std::size_t samples) {
  constexpr std::size_t kUsualSamples = 5;
  constexpr std::size_t kSpread = 4;
  const std::size_t index = (angle_of(side) + 12 - shape.first) % 12 * shape.corners / 12;
  const std::array<Point, 2> box = bounds_of(shape);
  const bool clockwise = angle_of(side) < 6;
  const Point from = shape.corner(index + (clockwise ? 1 : 0));
  const Point to = shape.corner(index + (clockwise ? 0 : 1));
  // The pixels that a slanting edge cuts are partly clear, so it is read a little way in.
  const float inset =
      1 - 2 * (box[1][0] - box[0][0]) / static_cast<float>(image.width) / shape.apothem();
  const std::size_t points = samples == 0 ? kUsualSamples : samples;
  std::vector<std::uint32_t> edge;
  for (std::size_t point = 0; point < points; ++point) {
    ColourMean colour;
    for (std::size_t step = 0; step < kSpread; ++step) {
      const float share = (static_cast<float>(point) + 0.425F + 0.05F * static_cast<float>(step)) /
                          static_cast<float>(points);
      colour.add(pixel_at(image.pixels, image.width,
                          within(box, {(from[0] + (to[0] - from[0]) * share) * inset,
                                       (from[1] + (to[1] - from[1]) * share) * inset})),
                 1);
    }
    edge.push_back(colour.mean().bits());
  }
  return edge;
}

}  // namespace holm
