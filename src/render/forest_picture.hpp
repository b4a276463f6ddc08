#pragma once

#include <functional>

#include "holm/baked_forest.hpp"

namespace holm {

inline constexpr Rgba kForestSea{58, 122, 164, 255};

/// From above, with north up and `side` pixels along the longer side.
Image draw_forest(const BakedForest& baked, std::size_t side, bool with_plants,
                  const Control& control);

/// As one who stands near `eye` and looks along a compass bearing sees it, whatever was baked.
Image walk_in_forest(const BakedForest& baked, Spot eye, float bearing, std::size_t width,
                     const Control& control);

/// The place within a few steps where the plants at eye level are furthest off, ahead most of all.
Spot clear_place(std::span<const Plant> plants, Spot wanted, Vec3 ahead);

/// The plants, from `origin`, on models of material 0 or the user's own after it.
Scene plant_scene(const BakedForest& baked, std::span<const Plant> plants, Spot origin);

/// A chunk's ground, from `origin`, with a material that is added to the scene. `encode` makes its
/// texture's file, if one is needed.
IndexedMesh add_ground(const BakedForest& baked, ChunkKey chunk, Spot origin, Scene& scene,
                       const std::function<std::string(const Image&)>& encode = {});

/// A dot for each point, over the mask if there is one.
Image draw_spots(std::span<const Spot> spots, const ScatterParams& params,
                 const ScatterInputs& inputs, std::size_t side);

}  // namespace holm
