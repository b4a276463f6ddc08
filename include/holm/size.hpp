#pragma once

#include <cstdint>
#include <string>

namespace holm {

/// Lengths in cells. In 3D, `height` is up. In a parameter, a zero means "not given".
struct Size {
  int width = 0;
  int height = 0;
  int depth = 0;

  bool operator==(const Size&) const = default;
};

/// As users write it: `48`, `64x32` or `5x10x5`.
std::string to_string(Size size);

/// With the width for a height that is not given.
inline Size squared(Size size) {
  return {size.width, size.height != 0 ? size.height : size.width, size.depth};
}

/// The most cells on one axis, and in one grid.
inline constexpr int kMaxLength = 1 << 20;
inline constexpr std::uint64_t kMaxCells = std::uint64_t{1} << 28;

}  // namespace holm
