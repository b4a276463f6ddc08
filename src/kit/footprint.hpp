#pragma once

#include "kit/piece.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {

/// What the pieces of a kit stand on.
struct Footprints {
  Lattice lattice = Lattice::kSquares;
  /// A hexagon's from side to side, and otherwise that of a side; 0 for squares.
  float width = 0;
  /// For each piece.
  std::vector<int> corners;
};

/// Finds whether the pieces are hexagons or triangles. If so, centres each, and turns it to lie as
/// `TileShape` says.
Footprints find_footprints(std::span<Mesh> pieces, SurfaceKind surface, const KitParams& params);

/// A face of a hexagonal or triangular piece, as that of a box.
struct FaceView {
  FaceView(const Piece& whole, Side own_side, const Frame& own_frame);

  Piece piece;
  Side side;
  Frame frame;
  /// How much of the box's face it covers.
  float share = 1;
};

}  // namespace holm::kit
