#include "field/image_ops.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "field/raster_ops.hpp"

namespace holm {
namespace {

/// Calls `visit(old pixel, shared length)` for each old pixel under new pixel `index` of an axis.
template <typename Visit>
void for_each_covered(std::size_t index, std::size_t old_length, std::size_t new_length,
                      const Visit& visit) {
  const std::size_t start = index * old_length;
  const std::size_t end = start + old_length;
  for (std::size_t old = start / new_length; old * new_length < end; ++old) {
    visit(old, std::min(end, (old + 1) * new_length) - std::max(start, old * new_length));
  }
}

}  // namespace

Rgba ColourMean::mean() const {
  if (cover_ == 0) {
    return {};
  }
  const auto rounded = [](std::uint64_t sum, std::uint64_t total) {
    return static_cast<std::uint8_t>((sum + total / 2) / total);
  };
  return {rounded(red_, cover_), rounded(green_, cover_), rounded(blue_, cover_),
          rounded(cover_, weight_)};
}

bool look_alike(Rgba a, Rgba b, int tolerance) {
  // A difference of hue shows only as far as both are opaque.
  const int hue = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
  return std::abs(a.a - b.a) <= tolerance && hue * std::min(a.a, b.a) <= tolerance * 255;
}

Image oriented(const Image& image, Orientation orientation) {
  const bool swapped = turns_of(orientation) % 2 == 1;
  Image result{swapped ? image.height : image.width, swapped ? image.width : image.height, {}};
  for (const std::size_t place : source_places(image.width, image.height, orientation)) {
    result.pixels.push_back(image.pixels[place]);
  }
  return result;
}

Image cropped(const Image& image, std::size_t x, std::size_t y, std::size_t width,
              std::size_t height) {
  Image result{width, height, {}};
  for (std::size_t row = y; row < y + height; ++row) {
    const auto pixels = std::span(image.pixels).subspan(row * image.width + x, width);
    result.pixels.insert(result.pixels.end(), pixels.begin(), pixels.end());
  }
  return result;
}

void draw_dot(Image& image, float x, float y, float radius, Rgba colour, float rim) {
  const float outer = radius + rim * (0.25F * radius + 0.7F);
  const auto [top, bottom] = points_between(y - outer - 1, y + outer, image.height);
  const auto [left, right] = points_between(x - outer - 1, x + outer, image.width);
  for (std::size_t row = top; row < bottom; ++row) {
    for (std::size_t column = left; column < right; ++column) {
      const float east = static_cast<float>(column) + 0.5F - x;
      const float south = static_cast<float>(row) + 0.5F - y;
      const auto cover = [&](float edge) {
        return static_cast<std::uint64_t>(
            256 * std::clamp(edge + 0.5F - std::sqrt(east * east + south * south), 0.0F, 1.0F));
      };
      Rgba& pixel = image.pixels[row * image.width + column];
      ColourMean mean;
      mean.add(colour, cover(radius));
      mean.add({255, 255, 255, 255}, cover(outer) - cover(radius));
      mean.add(pixel, 256 - cover(outer));
      pixel = mean.mean();
    }
  }
}

Atlas resized(const Atlas& atlas, std::size_t width, std::size_t height) {
  if (width == atlas.width && height == atlas.height) {
    return atlas;
  }
  Atlas result{width, height, {}};
  for (std::size_t index = 0; index < atlas.count(); ++index) {
    const std::span<const Rgba> picture = atlas.picture(index);
    for (std::size_t pixel = 0; pixel < width * height; ++pixel) {
      ColourMean colour;
      for_each_covered(pixel / width, atlas.height, height, [&](std::size_t y, std::size_t tall) {
        for_each_covered(pixel % width, atlas.width, width, [&](std::size_t x, std::size_t wide) {
          colour.add(picture[y * atlas.width + x], tall * wide);
        });
      });
      result.pixels.push_back(colour.mean());
    }
  }
  return result;
}

}  // namespace holm
