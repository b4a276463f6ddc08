#pragma once

#include "holm/forest.hpp"

namespace holm::testing {

inline Variant plant_of(const std::string& name, std::vector<double> height,
                        std::vector<double> crown, double base) {
  Variant variant{name, name};
  variant.height = std::move(height);
  variant.crown_radius = std::move(crown);
  variant.crown_base = {base};
  return variant;
}

/// One area with one layer, of two kinds.
inline ForestRecipe one_layer(double count) {
  ForestRecipe recipe;
  recipe.layers = {{"trees", 120}};
  recipe.variants = {plant_of("ash", {4, 6}, {0.8, 1.25}, 2),
                     plant_of("elm", {5, 8}, {0.9, 1.5}, 2)};
  recipe.stands = {{"wood", count, {{"ash", 2}, {"elm", 1}}}};
  recipe.areas = {{"all", 1, 2, {}, {{"trees", "wood"}}}};
  return recipe;
}

}  // namespace holm::testing
