#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "island/relief.hpp"
#include "island/stock.hpp"

namespace holm::island {

/// A cell on flat ground for each house: the first as high as can be reached, and the others spread
/// out. Nothing if there is no room.
std::optional<std::vector<Cell>> place_plots(const Relief& relief, const Grid& grid, int houses,
                                             bool has_stairs, Random& random);

/// Sea and sky around, the plots in place, and every other cell near the relief.
Problem problem_for(const Stock& stock, const Relief& relief, const Grid& grid,
                    std::span<const Cell> plots, std::string_view theme);

/// Where a theme has modules of several cells, such as bridges, those are what it is known by. This
/// chooses one where it departs least from the relief, if there is room for one at all.
void place_landmark(const Stock& stock, const Relief& relief, std::string_view theme,
                    Solver& solver, Random& random);

/// Prefers the tiles whose corners follow the relief. `stock` and `relief` must outlive it.
std::unique_ptr<Constraint> following(const Stock& stock, const Relief& relief, const Grid& grid);

}  // namespace holm::island
