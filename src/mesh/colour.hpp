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

/// The same for opaque colours, as vectors that can be mixed.
inline Vec3 linear(Rgba colour) {
  const LinearColour channels = to_linear(colour);
  return {channels[0], channels[1], channels[2]};
}
inline Rgba opaque(Vec3 colour) { return to_srgb({colour.x, colour.y, colour.z, 1}); }

/// Whether its name starts with "water", in any letter case.
bool is_water(const Material& material);

/// The colour of a surface at a point of it, from the nearest texel.
LinearColour surface_colour(const Material& material, const Vertex& point);

}  // namespace holm
