#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holm/image.hpp"

namespace holm {

/// Pixels as indices into at most 256 colours, of which the first is transparent.
struct Indexed {
  std::vector<Rgba> palette;
  std::vector<std::uint8_t> indices;
  /// Whether every pixel kept its colour.
  bool exact = false;
};

/// Reduces the colours if there are too many, by splitting the group of colours with the largest
/// error at its mean until the palette is full. The first `favoured` pixels count for more.
Indexed index_colours(std::span<const Rgba> pixels, std::size_t favoured = 0);

}  // namespace holm
