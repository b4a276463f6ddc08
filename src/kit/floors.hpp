#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "kit/piece.hpp"

namespace holm::kit {

/// The one who walks.
struct Walker {
  Walker(const Frame& frame, const KitParams& params);

  /// The least upward part of a floor's normal.
  float flatness;
  float headroom;
  float climb;
  float radius;
};

inline constexpr double kDefaultSlope = 45;
/// As shares of a cell's width: a person, where cells are 4 m wide.
inline constexpr double kDefaultHeadroom = 0.45;
inline constexpr double kDefaultClimb = 0.0875;
inline constexpr double kDefaultRadius = 0.1;

/// Columns along a cell's side.
inline constexpr int kColumns = 20;

/// The top of something solid in one column of a piece, with room to stand on it.
struct Floor {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  int x = 0;
  int z = 0;
  float y = 0;
  std::uint32_t material = 0;
  /// The floors that one can step to: east, west, south and north.
  std::array<std::uint32_t, 4> next{kNone, kNone, kNone, kNone};
  /// Steps to the nearest wall or drop within the piece.
  int clearance = INT32_MAX;
  /// It is beside a drop; or beside the sea, and hardly above it.
  bool brink = false;
  bool shore = false;
};

/// The floors of a piece, found as Recast finds them: by cutting its triangles into columns.
/// `obstacle` is kept free of them. A kit without water has its sea wherever nothing is.
std::vector<Floor> floors_of(const Piece& piece, const Frame& frame, const Walker& walker,
                             const Kit& kit, const Box& obstacle);

/// The middle of a floor.
Vec3 point_of(const Floor& floor, const Frame& frame);

}  // namespace holm::kit
