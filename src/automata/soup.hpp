#pragma once

#include <cstdint>

#include "holm/automata.hpp"
#include "holm/noise.hpp"

namespace holm::automata {

/// Random cells, each of which depends only on these and its place.
struct Soup {
  std::uint64_t seed;
  /// The chance that a cell is live.
  double fill;
  /// Added to the chance, so that it differs from one district to the next.
  Noise drift{0, 1, 1, 0};
};

BitGrid random_cells(const Soup& soup, const Rectangle& area, std::size_t layers = 1);

}  // namespace holm::automata
