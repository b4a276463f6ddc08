#pragma once

#include <algorithm>

#include <cstdint>

#include "holm/scene.hpp"

namespace holm {

/// Within 0 to 1, as glTF demands of colours and factors. Not-a-number becomes 0.
inline float unit_range(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

/// Between sRGB and linear light, with the same bits on every machine. Alpha is only scaled.
LinearColour to_linear(Rgba colour);
Rgba to_srgb(const LinearColour& colour);

/// The colour of a surface at a point of it, from the nearest texel.
LinearColour surface_colour(const Material& material, const Vertex& point);

}  // namespace holm
