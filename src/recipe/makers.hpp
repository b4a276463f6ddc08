#pragma once

#include <memory>
#include <optional>

#include "holm/design.hpp"
#include "holm/forest_io.hpp"
#include "holm/io.hpp"
#include "recipe/job.hpp"

namespace holm {

/// Stops a solve early, to draw what is still possible.
struct Sketch {
  std::uint64_t choices = 0;
  bool black_background = false;
};

std::shared_ptr<const Maker> map_maker(TileModel model, const MapParams& params,
                                       const OutputParams& output,
                                       std::optional<Sketch> sketch = {});

std::shared_ptr<const Maker> design_maker(TileModel model, const MapParams& params, Design design,
                                          const OutputParams& output);

std::shared_ptr<const Maker> island_maker(IslandGenerator generator, const IslandParams& params,
                                          const OutputParams& output);

std::shared_ptr<const Maker> terrain_maker(const TerrainParams& params, TerrainStart start,
                                           const TerrainOutputParams& output);

std::shared_ptr<const Maker> cave_maker(CaveGenerator generator, const OutputParams& output);

/// Without a pattern, each seed has its own soup.
std::shared_ptr<const Maker> life_maker(std::optional<Pattern> pattern, const LifeParams& params);

/// `empty` has all but the seed and the plants.
std::shared_ptr<const Maker> forest_maker(BakedForest empty, const ForestOutputParams& output);

std::shared_ptr<const Maker> scatter_maker(const ScatterParams& params, ScatterInputs inputs,
                                           int picture_width);

}  // namespace holm
