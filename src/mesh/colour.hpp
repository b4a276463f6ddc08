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

// Colours without alpha are held as a `Vec3` of linear red, green and blue.

inline Vec3 rgb_of(const LinearColour& colour) { return {colour[0], colour[1], colour[2]}; }
inline Vec3 tinted(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

inline Vec3 linear(Rgba colour) { return rgb_of(to_linear(colour)); }
inline Rgba opaque(Vec3 colour) { return to_srgb({colour.x, colour.y, colour.z, 1}); }

/// `#rrggbb`. Throws `Error` for anything else.
Rgba parse_colour(std::string_view text);

/// Whether its name starts with "water", in any letter case.
bool is_water(const Material& material);

/// The colour of a surface at a point of it, from the nearest texel.
LinearColour surface_colour(const Material& material, const Vertex& point);

}  // namespace holm
