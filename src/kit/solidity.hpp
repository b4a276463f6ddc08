#pragma once

#include "kit/piece.hpp"

namespace holm::kit {

/// Whether a point is behind the piece's surface, which need not be closed. Where that cannot be
/// told, as with triangles doubled back to back, it is if the surface lies above it.
bool is_solid_at(const Piece& piece, Vec3 point);

/// As in `Kit::Part::levels`. Water counts as terrain below the cell.
std::array<Kit::Level, 4> levels_of(const Piece& piece, CellOffset cell, const Frame& frame,
                                    std::span<const Material> materials);

}  // namespace holm::kit
