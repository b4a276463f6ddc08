#pragma once

// What one step of a recipe hands to another, and the operations on it.

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "holm/scatter.hpp"
#include "holm/terrain.hpp"
#include "holm/tile_map.hpp"

namespace holm {

enum class LayerType : std::uint8_t { kMask, kNumbers, kPoints, kMap, kTerrain, kSite, kScene };

/// With its article: `a mask`, `numbers`, `points`, `a tile map`, `a terrain`, `a site`, `a scene`.
std::string_view to_string(LayerType type);

/// Only the members of its type are filled in. Places count from the middle of the world.
struct Layer {
  LayerType type = LayerType::kNumbers;
  /// Numbers; or a mask's 0 and 1.
  Raster values{};
  /// The longer side of `values`, in metres, if they have a scale.
  std::optional<double> extent{};
  /// If they are a terrain's heights.
  std::optional<double> sea_level{};
  std::vector<Spot> points{};
  TileMap map{};
  /// Also that of a site.
  std::shared_ptr<const Terrain> terrain{};
  /// The middle of a site, on the ground.
  Vec3 middle{};
  Scene scene{};
};

/// In metres.
struct Ground {
  double width;
  double depth;
};

/// What a mask or numbers cover, if they have a scale.
std::optional<Ground> ground_of(const Layer& layer);

/// Of a grid's lowest layer.
Layer mask_layer(const BitGrid& cells, std::optional<double> extent = {});

/// A mask of the values from `least` to `most`.
Layer threshold(const Layer& layer, double least, double most);

/// One less each value.
Layer invert(Layer layer);

enum class Combination : std::uint8_t { kAny, kAll, kAdd, kSubtract, kMultiply, kMean };

/// Any is the greatest value, and all the least. Layers are stretched to the size of the largest.
/// Masks stay a mask under any, all, multiply and subtract.
Layer combine(std::span<const Layer> layers, Combination how);

/// To the nearest point of a mask: in metres if it has a scale, and else in cells.
Layer distance(const Layer& mask);

/// To another size, over the same ground.
Layer resample(const Layer& layer, std::size_t width, std::size_t height);

/// Takes the ends of `from` to those of `to`, and keeps every value between the latter.
Layer rescale(Layer layer, std::array<double, 2> from, std::array<double, 2> to);

struct SiteParams {
  std::vector<double> size{60};
  double blend = 30;
  std::vector<double> altitude{};
  std::vector<double> at{};
};

Params describe(SiteParams& params);

/// A level rectangle in a terrain.
struct Site {
  /// With the site flattened. It has given up if there is no room, and its metrics are the site's.
  Terrain terrain;
  Vec3 middle;
  BitGrid area;
};

/// Picks a dry place that is nearly level already. Water, and the mask `avoid` if it is given,
/// keep their heights.
Site flatten_site(const Terrain& terrain, const SiteParams& params, const Layer* avoid,
                  std::uint64_t seed);

/// In metres.
double extent_of(const Terrain& terrain);

/// From the terrain's north-west corner to the middle of the world, at height 0.
Vec3 middle_of(const Terrain& terrain);

/// The scene, scaled, with the middle of its ground plan on `middle`.
Scene placed_at(Scene scene, Vec3 middle, float scale);

/// The points of the terrain around which the scene covers any ground.
BitGrid footprint_of(const Scene& scene, const Terrain& terrain);

/// Adds the materials, instances and markers of `more`.
void add_scene(Scene& scene, const Scene& more);

}  // namespace holm
