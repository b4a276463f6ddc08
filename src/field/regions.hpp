#pragma once

#include <cstdint>
#include <vector>

#include "holm/bit_grid.hpp"

namespace holm {

/// The cells of a grid that are `on`, in groups that are joined by their sides.
struct Regions {
  struct Run {
    /// Counted through all layers.
    std::uint32_t row;
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t region;

    [[nodiscard]] bool touches_edge(std::size_t width, std::size_t rows) const {
      return first == 0 || row == 0 || end == width || row + 1 == rows;
    }
  };

  Regions(const BitGrid& grid, bool on);

  /// The first of the largest. There must be one.
  [[nodiscard]] std::uint32_t largest() const;

  /// In reading order.
  std::vector<Run> runs;
  /// The cells in each region.
  std::vector<std::uint64_t> sizes;
};

}  // namespace holm
