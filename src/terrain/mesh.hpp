#pragma once

#include "holm/terrain.hpp"

namespace holm::terrain {

/// A rectangle of a terrain's points.
struct Piece {
  std::size_t x;
  std::size_t y;
  std::size_t width;
  std::size_t height;
};

/// In metres from the map's north-west corner, through every `step`th point and the last. Its
/// texture has a pixel for each point of the piece. With `on_water`, it lies on any water.
IndexedMesh ground_mesh(const Terrain& terrain, const Piece& piece, std::size_t step,
                        bool on_water);

/// The surfaces of the sea and the lakes, of material 1.
IndexedMesh water_mesh(const Terrain& terrain, const Piece& piece, std::size_t step);

}  // namespace holm::terrain
