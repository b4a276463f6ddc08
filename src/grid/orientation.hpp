#pragma once

#include <cstddef>
#include <vector>

namespace holm {

/// One of the eight symmetries of a square. 0 to 3 are that many quarter turns anticlockwise;
/// 4 to 7 are the same turns followed by a left-right mirror.
using Orientation = std::size_t;
inline constexpr Orientation kOrientations = 8;

constexpr std::size_t turns_of(Orientation orientation) { return orientation % 4; }
constexpr bool is_mirrored(Orientation orientation) { return orientation >= 4; }

/// The orientation that results from `first` and then `second`.
constexpr Orientation compose(Orientation first, Orientation second) {
  // A turn made after a mirror equals the opposite turn made before it.
  const std::size_t turns = is_mirrored(first) ? 4 - turns_of(second) : turns_of(second);
  return (turns_of(first) + turns) % 4 + (is_mirrored(first) != is_mirrored(second) ? 4 : 0);
}

constexpr Orientation inverse(Orientation orientation) {
  return is_mirrored(orientation) ? orientation : (4 - orientation) % 4;
}

/// For each place in the oriented picture, in row order, the place it comes from in the
/// original, which is `width` by `height`. An odd number of turns swaps the two lengths.
std::vector<std::size_t> source_places(std::size_t width, std::size_t height,
                                       Orientation orientation);

}  // namespace holm
