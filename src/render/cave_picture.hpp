#pragma once

#include <vector>

#include "holm/cave.hpp"

namespace holm {

/// A flat cave from above, with a whole number of pixels for each cell and its entrance in green
/// and its exit in red; or the hollows of a cave of cubes, as if cast in plaster.
Image draw_cave(const Cave& cave, std::size_t width, const Control& control);

/// A pixel for each cell: black for wall, and white for floor. Layers stand side by side.
Image cave_mask(const Cave& cave);

/// Generates again with the seed of `cave`, and draws each step. Of cubes, it draws the middle
/// layer.
std::vector<Image> film_cave(const CaveGenerator& generator, const Cave& cave, std::uint64_t seed,
                             const Control& control);

}  // namespace holm
