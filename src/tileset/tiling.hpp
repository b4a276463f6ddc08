#pragma once

// Tiles are compiled as they are drawn, on a lattice where east always faces west. A surface has no
// east, so laying them on one turns each pair of neighbours back on to that lattice.

#include "holm/surface.hpp"
#include "holm/tileset.hpp"

namespace holm {

struct Tiling {
  SurfaceKind kind = SurfaceKind::kHexagons;
  Stagger stagger;
  std::uint64_t seed = 0;
  std::shared_ptr<const Surface> given;
  /// The model has a relation for each. Its sockets and borders go by the sides of a cell.
  std::vector<Joint> joints;
  /// The model as it is drawn, and which of its tiles each tile is.
  std::shared_ptr<const TileModel> drawn;
  std::vector<Tile> drawn_tiles;
  /// On a given surface: for each number of sides, the tiles that suit a cell with that many.
  std::vector<std::vector<Tile>> by_sides;
  /// For patterns: those that start on a line that is not shifted, and on one that is.
  std::vector<std::vector<Tile>> by_shift{};
};

constexpr Lattice lattice_of(Stagger stagger) {
  return stagger.columns ? Lattice::kHexagonColumns : Lattice::kHexagonRows;
}

/// Whether neighbours on the surface that the parameters ask for may be turned against each other,
/// so that every module must turn.
bool is_twisted(const TilesetParams& params, Lattice lattice);

/// The model on the surface that the parameters ask for, or else on a flat grid of its own shape.
/// Squares on squares stay as they are.
TileModel laid_on_surface(TileModel drawn, const TilesetParams& params, Stagger stagger = {});

/// A sphere takes only the width, and a given surface neither length. `wrap` is for those two.
Surface surface_for(const Tiling& tiling, int width, int rows, Wrap wrap);

inline const TileModel& as_drawn(const TileModel& model) {
  return model.legend->tiling && !model.learnt() ? *model.legend->tiling->drawn : model;
}

/// `square`, `cube`, `hex`, and so on.
std::string_view grid_name(const Legend& legend, bool cube);

}  // namespace holm
