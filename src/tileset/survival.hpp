#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holm/rules.hpp"

namespace holm {

/// The tiles that can have neighbours on all sides, and those again, without end.
struct Survival {
  /// When a tile was ruled out, and the direction in which all that it fits had been by then.
  struct Loss {
    /// 0 if it never took part.
    std::uint32_t step = 0;
    std::uint32_t direction = 0;
  };

  std::vector<bool> alive;
  std::vector<Loss> losses;
};

/// Starts from the tiles that are `present`. `excused[direction][tile]`, where it exists, says that
/// the tile needs no neighbour that way.
Survival survival_of(const Rules& rules, std::vector<bool> present,
                     std::span<const std::vector<bool>> excused = {});

}  // namespace holm
