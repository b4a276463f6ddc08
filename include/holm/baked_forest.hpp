#pragma once

#include <map>
#include <string>
#include <vector>

#include "holm/forest.hpp"

namespace holm {

/// The user's meshes, by the `mesh` of the variants that have one.
struct ForestModels {
  std::vector<Material> materials;
  std::map<std::string, Mesh> meshes;
};

/// Some chunks of a forest, to be written or drawn.
struct BakedForest {
  Forest forest;
  std::uint64_t seed = 0;
  ChunkRange range;
  /// As `Forest::plants` gives them.
  std::vector<Plant> plants;
  ForestModels models{};
};

/// Of one layer, over the chunks that are mostly of one area.
struct ForestStatistic {
  struct Spread {
    double mean = 0;
    double least = 0;
    double most = 0;
  };

  std::string area;
  /// `ground` comes before the layers, and has no plants.
  std::string layer;
  std::size_t chunks = 0;
  /// The recipe's count; and the area's own plants for each chunk's worth of its own ground.
  double asked = 0;
  double density = 0;
  /// That ground, in chunks.
  double ground = 0;
  /// For each chunk, with the plants of any other areas in it.
  Spread count;
  Spread milliseconds;
};

/// With `timed`, it makes each stage of each chunk again on its own, as a game would.
std::vector<ForestStatistic> statistics_of(const BakedForest& baked, bool timed,
                                           const Control& control = {});

}  // namespace holm
