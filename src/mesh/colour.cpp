#include "mesh/colour.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

/// The sRGB curve. Its power of 2.4 is a square times the fifth root of a square, by Newton's
/// method.
constexpr double decode(double value) {
  if (value <= 0.04045) {
    return value / 12.92;
  }
  const double base = (value + 0.055) / 1.055;
  double root = 1;
  for (int step = 0; step < 16; ++step) {
    root = (4 * root + base * base / (root * root * root * root)) / 5;
  }
  return base * base * root;
}

constexpr std::array<float, 256> decoded(double offset) {
  std::array<float, 256> values{};
  for (std::size_t level = 0; level < values.size(); ++level) {
    values[level] = static_cast<float>(decode((static_cast<double>(level) + offset) / 255));
  }
  return values;
}

constexpr std::array<float, 256> kLevels = decoded(0);
constexpr std::array<float, 256> kHalfwayUp = decoded(0.5);

std::size_t texel(float coordinate, std::size_t length) {
  const float within = std::isfinite(coordinate) ? coordinate - std::floor(coordinate) : 0;
  return std::min(static_cast<std::size_t>(within * static_cast<float>(length)), length - 1);
}

}  // namespace

LinearColour to_linear(Rgba colour) {
  return {kLevels[colour.r], kLevels[colour.g], kLevels[colour.b],
          static_cast<float>(colour.a) / 255};
}

Rgba to_srgb(const LinearColour& colour) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(
        std::lower_bound(kHalfwayUp.begin(), kHalfwayUp.end() - 1, value) - kHalfwayUp.begin());
  };
  return {level(colour[0]), level(colour[1]), level(colour[2]),
          static_cast<std::uint8_t>(std::lround(std::clamp(colour[3], 0.0F, 1.0F) * 255))};
}

Rgba parse_colour(std::string_view text) {
  std::uint32_t bits = 0;
  const char* const end = std::to_address(text.end());
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    fail("a colour is written \"#rrggbb\".");
  }
  return {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
          static_cast<std::uint8_t>(bits), 255};
}

bool is_water(const Material& material) { return lower(material.name).starts_with("water"); }

LinearColour surface_colour(const Material& material, const Vertex& point) {
  LinearColour colour{1, 1, 1, 1};
  if (material.texture) {
    const Image& image = material.texture->image;
    colour = to_linear(image.pixels[texel(point.uv[1], image.height) * image.width +
                                    texel(point.uv[0], image.width)]);
  }
  for (std::size_t channel = 0; channel < colour.size(); ++channel) {
    colour[channel] *= material.colour[channel] * point.colour[channel];
  }
  return colour;
}

}  // namespace holm
