#pragma once

#include <span>
#include <vector>

#include "kit/piece.hpp"

namespace holm::kit {

/// A short straight part of an outline. Its points are from the middle of the bottom of the cell.
/// On a side, x runs east or south along it and y is up; on a top or bottom, y is what z was.
struct Stroke {
  Vec3 from;
  Vec3 to;
  Rgba colour;
};

using Outline = std::vector<Stroke>;

/// The axis that a side faces along, and whether towards its high end.
std::pair<std::size_t, bool> axis_of(Side side);

/// The edges, lying in a face of one of the piece's cells, of the triangles that leave that face.
Outline outline_of(const Piece& piece, CellOffset cell, Side side, const Frame& frame,
                   std::span<const Material> materials);

/// Whether triangles in the face cover nearly all of this share of it.
bool is_closed(const Piece& piece, CellOffset cell, Side side, const Frame& frame, float share = 1);

}  // namespace holm::kit
