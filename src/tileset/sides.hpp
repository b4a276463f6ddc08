#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>
#include <span>

#include "grid/orientation.hpp"
#include "holm/tileset.hpp"

namespace holm {

constexpr std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }
constexpr bool is_level(Side side) { return side != Side::kUp && side != Side::kDown; }

/// The level sides, by their angle anticlockwise from east in twelfths of a turn.
inline constexpr std::array<Side, 12> kSidesByAngle{
    Side::kEast, Side::k30,  Side::k60,  Side::kNorth, Side::k120, Side::k150,
    Side::kWest, Side::k210, Side::k240, Side::kSouth, Side::k300, Side::k330};

constexpr std::size_t angle_of(Side side) {
  return static_cast<std::size_t>(std::ranges::find(kSidesByAngle, side) - kSidesByAngle.begin());
}

/// Where a side ends up. Turns are about the vertical.
constexpr Side orient(Side side, Orientation orientation) {
  if (!is_level(side)) {
    return side;
  }
  const std::size_t turned = (angle_of(side) + twelfths_of(orientation)) % 12;
  return kSidesByAngle[is_mirrored(orientation) ? (18 - turned) % 12 : turned];
}

/// Whether what ran west to east or north to south along a level side ends up running the other
/// way.
constexpr bool is_reversed(Side side, Orientation orientation) {
  // Sides from east round to the north-west read clockwise. A turn keeps the sense of a side, and a
  // mirror swaps it.
  const auto clockwise = [](Side one) { return angle_of(one) < 6; };
  return (clockwise(side) != clockwise(orient(side, orientation))) != is_mirrored(orientation);
}

/// The side that faces each direction of a model's rules. Opposite sides are in pairs.
inline std::span<const Side> sides_by_direction(bool cube, Lattice lattice = Lattice::kSquares) {
  using enum Side;
  static constexpr std::array kSquare{kEast, kWest, kSouth, kNorth};
  static constexpr std::array kCube{kEast, kWest, kUp, kDown, kSouth, kNorth};
  static constexpr std::array kRows{kEast, kWest, k60, k240, k120, k300, kUp, kDown};
  static constexpr std::array kColumns{k30, k210, kNorth, kSouth, k150, k330, kUp, kDown};
  static constexpr std::array kAll{kEast,  kWest, k30,  k210, k60,  k240, kNorth,
                                   kSouth, k120,  k300, k150, k330, kUp,  kDown};
  if (lattice == Lattice::kSquares) {
    return cube ? std::span<const Side>(kCube) : kSquare;
  }
  const std::span<const Side> six = lattice == Lattice::kHexagonRows ? kRows : kColumns;
  const std::span<const Side> sides = lattice == Lattice::kMixed ? kAll : six;
  return sides.first(sides.size() - (cube ? 0 : 2));
}

inline std::span<const Side> sides_of(const TileModel& model) {
  return sides_by_direction(model.cube(),
                            model.learnt() ? Lattice::kSquares : model.legend->lattice);
}

/// How many turns a tile can have.
constexpr std::size_t turns_in(Lattice lattice) {
  return std::array<std::size_t, 5>{4, 6, 6, 6, 12}[static_cast<std::size_t>(lattice)];
}

/// Of its tiles; among mixed ones, of the squares.
constexpr int corners_in(Lattice lattice) {
  return std::array{4, 6, 6, 3, 4}[static_cast<std::size_t>(lattice)];
}

/// The length of a side, for cells as wide as `Kit::cell` says.
constexpr float edge_of(float width, Lattice lattice) {
  return corners_in(lattice) == 6 ? width * std::numbers::inv_sqrt3_v<float> : width;
}

/// The K in `NAME K`, and back.
constexpr int number_of(Orientation orientation, Lattice lattice) {
  return static_cast<int>((twelfths_of(orientation) + (is_mirrored(orientation) ? 12 : 0)) *
                          turns_in(lattice) / 12);
}
constexpr Orientation orientation_of(int number, Lattice lattice) {
  const std::size_t twelfths = static_cast<std::size_t>(number) * 12 / turns_in(lattice);
  return turned_by(twelfths, twelfths >= 12);
}

/// The outline of a tile: a regular polygon, whose sides count anticlockwise.
struct TileShape {
  /// As modules are drawn.
  constexpr TileShape(int its_corners, Lattice lattice)
      : corners(static_cast<std::size_t>(its_corners)),
        first(its_corners == 3 || lattice == Lattice::kHexagonColumns ? 1 : 0) {}

  [[nodiscard]] constexpr Side side(std::size_t index) const {
    return kSidesByAngle[(first + index * 12 / corners) % 12];
  }
  [[nodiscard]] constexpr bool has(Side one) const {
    return !is_level(one) || (angle_of(one) + 12 - first) % (12 / corners) == 0;
  }
  [[nodiscard]] constexpr TileShape oriented(Orientation orientation) const {
    TileShape turned = *this;
    turned.first = angle_of(orient(side(0), orientation)) % (12 / corners);
    return turned;
  }
  /// Where a side starts, as east and south of the centre, if sides are 1 long.
  [[nodiscard]] std::array<float, 2> corner(std::size_t index) const;
  /// The same within the box around it, from 0 to 1.
  [[nodiscard]] std::array<float, 2> corner_in_box(std::size_t index) const;
  /// From the centre to a side.
  [[nodiscard]] float apothem() const;

  bool operator==(const TileShape&) const = default;

  std::size_t corners;
  /// The angle of side 0.
  std::size_t first;
};

inline TileShape shape_of(const Legend& legend, std::size_t entry) {
  const Legend::Entry& one = legend.entries[entry];
  return TileShape(legend.lattice == Lattice::kMixed ? one.corners : corners_in(legend.lattice),
                   legend.lattice)
      .oriented(orientation_of(one.orientation, legend.lattice));
}

}  // namespace holm
