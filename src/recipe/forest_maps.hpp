#pragma once

#include "holm/forest_recipe.hpp"
#include "recipe/sources.hpp"

namespace holm {

/// The files or layers that take the place of a forest recipe's own maps.
struct ForestMaps {
  std::string heightmap;
  std::string moisture_map;
  std::string avoid;
  std::vector<std::string> masks;
};

Params describe(ForestMaps& maps);

/// Returns the ground that they cover, if they have a scale. Nothing then grows beyond it.
std::optional<Ground> add_maps(const ForestMaps& maps, const Sources& sources,
                               ForestRecipe& recipe);

}  // namespace holm
