#pragma once

#include <cstdint>

#include "holm/scene.hpp"

namespace holm {

/// Between sRGB and linear light, with the same bits on every machine. Alpha is only scaled.
LinearColour to_linear(Rgba colour);
Rgba to_srgb(const LinearColour& colour);

/// The colour of a surface at a point of it, from the nearest texel.
LinearColour surface_colour(const Material& material, const Vertex& point);

}  // namespace holm
