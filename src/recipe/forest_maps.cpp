#include "recipe/forest_maps.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"

namespace holm {
namespace {

/// A map goes on beyond its edge as it is there, so a rim keeps plants off all that lies outside.
BitGrid with_rim(const Layer* avoid, const Raster& shape) {
  constexpr std::size_t kLeastPoints = 256;
  const std::size_t finer = 1 + kLeastPoints / std::max(shape.width, shape.height);
  std::vector<Layer> layers{
      {LayerType::kMask, Raster(finer * shape.width, finer * shape.height, 1)}};
  Raster& rim = layers.front().values;
  for (std::size_t y = 1; y + 1 < rim.height && rim.width > 2; ++y) {
    std::ranges::fill(rim.row(y).subspan(1, rim.width - 2), 0.0F);
  }
  if (avoid != nullptr) {
    layers.push_back(*avoid);
  }
  return above(combine(layers, Combination::kAny).values, 0.5F);
}

BitGrid bits_of(const Layer& layer) {
  return layer.values.values.empty() ? BitGrid(1, 1) : above(layer.values, 0.5F);
}

}  // namespace

Params describe(ForestMaps& maps) {
  return {
      {"heightmap", &maps.heightmap,
       "The ground, in place of the recipe's. If it has a scale, the forest covers it and ends "
       "with it."},
      {"moisture-map", &maps.moisture_map, "A grey PNG of the moisture, in place of the recipe's."},
      {"avoid", &maps.avoid, "A PNG: nothing grows where it is white."},
      {"masks", &maps.masks, "FILE=NAME: a mask that the recipe's plants may name."}};
}

std::optional<Ground> add_maps(const ForestMaps& maps, const Sources& sources,
                               ForestRecipe& recipe) {
  ForestParams& params = recipe.params;
  Heightmap map = sources.heights(maps.heightmap);
  params.sea_level = params.sea_level ? params.sea_level : map.sea_level;
  Layer scaled{LayerType::kNumbers, map.heights, map.extent};
  if (!maps.heightmap.empty()) {
    recipe.heights = std::move(map.heights);
  }
  const auto noted = [&](std::string_view name, LayerType type) {
    std::shared_ptr<const Layer> layer = sources.layer(name, type);
    if (layer && layer->extent && !scaled.extent) {
      scaled = *layer;
    }
    return layer;
  };
  if (noted(maps.moisture_map, LayerType::kNumbers)) {
    recipe.moisture = sources.shades(maps.moisture_map);
  }
  const std::shared_ptr<const Layer> avoid = noted(maps.avoid, LayerType::kMask);
  for (const std::string_view entry : maps.masks) {
    const std::size_t equals = entry.rfind('=');
    if (equals == std::string_view::npos || trim(entry.substr(0, equals)).empty()) {
      fail("--masks: \"{}\" is not FILE=NAME.", entry);
    }
    recipe.masks[std::string(trim(entry.substr(equals + 1)))] =
        bits_of(*noted(trim(entry.substr(0, equals)), LayerType::kMask));
  }
  if (!scaled.extent) {
    recipe.avoid = avoid ? bits_of(*avoid) : BitGrid();
    return std::nullopt;
  }
  params.map_extent = scaled.extent = params.map_extent ? params.map_extent : scaled.extent;
  recipe.avoid = with_rim(avoid.get(), scaled.values);
  return ground_of(scaled);
}

}  // namespace holm
