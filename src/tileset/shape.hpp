#pragma once

// A hexagon or triangle fills its picture from side to side.

#include "tileset/sides.hpp"

namespace holm {

/// `at` runs from 0 to 1 over the picture.
Rgba pixel_at(std::span<const Rgba> pixels, std::size_t width, std::array<float, 2> at);

Image oriented(const Image& image, TileShape shape, Orientation orientation);

/// As `read_edge`, for a hexagon or triangle.
std::vector<std::uint32_t> read_slanting_edge(const Image& image, TileShape shape, Side side,
                                              std::size_t samples);

}  // namespace holm
