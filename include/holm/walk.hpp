#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "holm/scene.hpp"

namespace holm {

/// A place on a tile's side where one of its areas can be left.
struct Exit {
  /// As in `Hop`.
  std::uint8_t direction = 0;
  std::uint8_t area = 0;
  /// Facing exits lead into each other if they share a bit.
  std::uint64_t places = 0;
  /// The middle of the way out, from the middle of the bottom of the cell.
  Vec3 point{};
};

/// A part of a module's floor, within which one can walk anywhere.
struct WalkArea {
  /// A point of it near its middle.
  Vec3 centre;
  /// Level rectangles that cover it, their corners anticlockwise from above.
  std::vector<std::array<Vec3, 4>> patches;
  /// The lowest and highest of the module's storeys from which it can be left.
  int lowest = 0;
  int highest = 0;
  /// Where it slopes into the sea, if it does.
  std::optional<Vec3> landing;
};

}  // namespace holm
