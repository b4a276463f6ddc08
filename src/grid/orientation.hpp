#pragma once

#include <cstddef>
#include <vector>

namespace holm {

/// A turn, and perhaps a mirror. 0 to 3 are that many quarter turns anticlockwise; 4 to 7 are the
/// same turns followed by a left-right mirror. Each 8 more adds a twelfth to the turn.
using Orientation = std::size_t;
/// Those of a square, and all.
inline constexpr Orientation kOrientations = 8;
inline constexpr Orientation kAllOrientations = 24;

constexpr std::size_t turns_of(Orientation orientation) { return orientation % 4; }
constexpr std::size_t twelfths_of(Orientation orientation) {
  return 3 * turns_of(orientation) + orientation / 8;
}
constexpr bool is_mirrored(Orientation orientation) { return orientation % 8 >= 4; }

constexpr Orientation turned_by(std::size_t twelfths, bool mirrored = false) {
  return twelfths % 12 / 3 + (mirrored ? 4 : 0) + 8 * (twelfths % 3);
}

/// The orientation that results from `first` and then `second`.
constexpr Orientation compose(Orientation first, Orientation second) {
  // A turn made after a mirror equals the opposite turn made before it.
  const std::size_t twelfths = is_mirrored(first) ? 12 - twelfths_of(second) : twelfths_of(second);
  return turned_by(twelfths_of(first) + twelfths, is_mirrored(first) != is_mirrored(second));
}

constexpr Orientation inverse(Orientation orientation) {
  return is_mirrored(orientation) ? orientation : turned_by(12 - twelfths_of(orientation));
}

/// For each place in the oriented picture, in row order, the place it comes from in the
/// original, which is `width` by `height`. An odd number of turns swaps the two lengths.
std::vector<std::size_t> source_places(std::size_t width, std::size_t height,
                                       Orientation orientation);

}  // namespace holm
