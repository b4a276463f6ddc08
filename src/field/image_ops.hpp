#pragma once

#include <cstdint>

#include "grid/orientation.hpp"
#include "holm/image.hpp"

namespace holm {

/// A weighted mean of colours, in which a transparent colour adds no hue.
class ColourMean {
 public:
  /// The weights of one mean must sum to less than 2^47.
  void add(Rgba colour, std::uint64_t weight) {
    const std::uint64_t cover = weight * colour.a;
    red_ += cover * colour.r;
    green_ += cover * colour.g;
    blue_ += cover * colour.b;
    cover_ += cover;
    weight_ += weight;
  }

  [[nodiscard]] Rgba mean() const;

 private:
  std::uint64_t red_ = 0;
  std::uint64_t green_ = 0;
  std::uint64_t blue_ = 0;
  std::uint64_t cover_ = 0;
  std::uint64_t weight_ = 0;
};

/// Whether no channel differs by more than `tolerance`, as far as that shows.
bool look_alike(Rgba a, Rgba b, int tolerance);

Image oriented(const Image& image, Orientation orientation);

/// The part of `image` with its top-left corner at (`x`, `y`), which must lie inside it.
Image cropped(const Image& image, std::size_t x, std::size_t y, std::size_t width,
              std::size_t height);

/// A disc with a white rim, or none if `rim` is 0. Pixel (0, 0) has its middle at (0.5, 0.5).
void draw_dot(Image& image, float x, float y, float radius, Rgba colour, float rim = 1);

/// Each new pixel is the mean of the area that it covers, so a whole factor keeps pixel art sharp.
Atlas resized(const Atlas& atlas, std::size_t width, std::size_t height);

}  // namespace holm
