#pragma once

#include <optional>
#include <vector>

#include "kit/frame.hpp"

namespace holm::kit {

/// A mesh moved on to the cells that it fills.
struct Piece {
  /// With the middle of the bottom of cell (0, 0, 0) at the origin.
  Mesh mesh;
  /// Without the small things that stand on it, which may touch a face but are no socket.
  std::vector<Triangle> body;
  std::vector<CellOffset> cells;
  int corners = 4;
};

/// The most cells that a piece may have on an axis.
inline constexpr int kLongestPiece = 8;

/// `overhang` is as in `PieceSettings`. Nothing, if the mesh is too large to be one piece.
std::optional<Piece> fit_piece(const Mesh& mesh, const Frame& frame, std::optional<bool> overhang);

/// Sorts a merged mesh's triangles into cells. Cells that a triangle spans become one mesh. Each
/// is named after its lowest north-west cell.
std::vector<Mesh> cut_into_cells(const Mesh& mesh, const Frame& frame);

}  // namespace holm::kit
