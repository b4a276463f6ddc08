#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "grid/orientation.hpp"
#include "holm/tileset.hpp"

namespace holm {

constexpr std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }
constexpr bool is_level(Side side) { return side < Side::kUp; }

/// Where a side ends up. Turns are about the vertical.
constexpr Side orient(Side side, Orientation orientation) {
  if (!is_level(side)) {
    return side;
  }
  const std::size_t turned = (index_of(side) + turns_of(orientation)) % 4;
  return static_cast<Side>(is_mirrored(orientation) ? (6 - turned) % 4 : turned);
}

/// Whether what ran west to east or north to south along a level side ends up running the other
/// way.
constexpr bool is_reversed(Side side, Orientation orientation) {
  // East and north sides read clockwise. A turn keeps the sense of a side, and a mirror swaps it.
  const auto clockwise = [](Side one) { return one == Side::kEast || one == Side::kNorth; };
  return (clockwise(side) != clockwise(orient(side, orientation))) != is_mirrored(orientation);
}

/// The side that faces each direction of the grid.
inline std::span<const Side> sides_by_direction(bool cube) {
  static constexpr std::array kSquare{Side::kEast, Side::kWest, Side::kSouth, Side::kNorth};
  static constexpr std::array kCube{Side::kEast, Side::kWest,  Side::kUp,
                                    Side::kDown, Side::kSouth, Side::kNorth};
  return cube ? std::span<const Side>(kCube) : kSquare;
}

}  // namespace holm
