#pragma once

#include <span>
#include <string>

#include "holm/kit.hpp"
#include "mesh/geometry.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {

/// The grid that a kit was modelled on, and how exactly.
struct Frame {
  Vec3 cell;
  Vec3 corner;
  float tolerance = 0;
  int colour_tolerance = 0;
  /// Otherwise a cell is a column with no top or bottom.
  bool cube = false;
  Lattice lattice = Lattice::kSquares;

  /// A cell of a module whose first cell has the middle of its bottom at the origin.
  [[nodiscard]] Box box_of(CellOffset offset) const;
  [[nodiscard]] Vec3 position_of(CellOffset offset) const {
    return {cell.x * static_cast<float>(offset[0]), cell.y * static_cast<float>(offset[1]),
            cell.z * static_cast<float>(offset[2])};
  }
};

inline constexpr double kDefaultTolerance = 0.005;
inline constexpr int kDefaultColourTolerance = 24;

/// Takes what the parameters give, and infers the rest from the pieces. Unless they are squares,
/// those must be centred, and their width known.
Frame infer_frame(std::span<const Mesh> meshes, GridKind grid, KitParams params, Lattice lattice,
                  float usual_width);

/// A sentence that reports it.
std::string describe_frame(const Frame& frame);

/// Whether a wall of the piece ends in a plane with an edge that nothing shares, as
/// a lid's, a ridge's and a floor's edges are.
bool ends_open(std::span<const Triangle> piece, Vec3 normal, float at, float tolerance);

/// Whether a triangle lies in the plane at `at` on an axis.
bool lies_in(const Triangle& triangle, std::size_t axis, float at, float tolerance);

}  // namespace holm::kit
