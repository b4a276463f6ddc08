#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace holm {

/// A colour whose channels are not multiplied by its alpha.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  bool operator==(const Rgba&) const = default;

  [[nodiscard]] std::uint32_t bits() const { return std::bit_cast<std::uint32_t>(*this); }
  static Rgba from_bits(std::uint32_t bits) { return std::bit_cast<Rgba>(bits); }
};

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  /// In rows, from the top.
  std::vector<Rgba> pixels;

  bool operator==(const Image&) const = default;
};

/// Pictures of one size, one after another.
struct Atlas {
  std::size_t width = 1;
  std::size_t height = 1;
  std::vector<Rgba> pixels;

  [[nodiscard]] std::size_t count() const { return pixels.size() / (width * height); }
  [[nodiscard]] std::span<const Rgba> picture(std::size_t index) const {
    return std::span(pixels).subspan(index * width * height, width * height);
  }
};

}  // namespace holm
