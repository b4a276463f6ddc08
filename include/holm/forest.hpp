#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "holm/chunk.hpp"
#include "holm/control.hpp"
#include "holm/forest_recipe.hpp"
#include "holm/scene.hpp"
#include "holm/stream.hpp"

namespace holm {

namespace forest {
struct Plan;
}  // namespace forest

/// Lengths are in metres, and all but `y` are whole millimetres.
struct Plant {
  /// From the seed, the layer and the place alone. It is under 2^63.
  std::uint64_t id = 0;
  double x = 0;
  double z = 0;
  /// On the ground's mesh.
  float y = 0;
  /// Degrees anticlockwise, seen from above.
  float yaw = 0;
  float trunk_radius = 0;
  float crown_radius = 0;
  /// Both above the plant's own ground.
  float crown_base = 0;
  float height = 0;
  /// Indices into the recipe's lists.
  std::uint16_t layer = 0;
  std::uint16_t area = 0;
  std::uint32_t variant = 0;

  bool operator==(const Plant&) const = default;
};

std::uint64_t hash(std::span<const Plant> plants);

/// The first and the last row and column of each member lie on the chunk's edges, and equal the
/// neighbours'.
struct ChunkGround {
  /// 25 by 25 vertices in rows from the north, with x and z from the chunk's north-west corner.
  IndexedMesh mesh;
  /// At each vertex.
  Raster moisture;
  /// 128 by 128.
  Image texture;
  /// The ground kind that shows most at each pixel.
  RasterOf<std::uint8_t> kinds;
};

/// What a game has taken out of a forest. The other plants stay where they are.
struct ForestEdits {
  std::unordered_set<std::uint64_t> removed;
  std::vector<Footprint> footprints;

  void apply(std::vector<Plant>& plants) const;
};

/// Every result depends only on the recipe, the seed and the chunk. Outside the world there are no
/// plants. Copies are cheap, and it can be used from any number of threads at once.
class Forest {
 public:
  /// Throws `Error` for a recipe that cannot work.
  explicit Forest(ForestRecipe recipe, const Control& control = {});

  /// With the sizes that it left out filled in.
  [[nodiscard]] const ForestRecipe& recipe() const;
  /// A sentence for each count that cannot fit, and the recipe's own notes.
  [[nodiscard]] const std::vector<std::string>& notes() const;
  /// The world's chunks. Without bounds, they reach a million kilometres from the origin.
  [[nodiscard]] ChunkRange bounds() const;
  /// The chunk that holds a place, to the nearest millimetre.
  [[nodiscard]] ChunkKey chunk_at(Spot spot) const;
  /// On the ground's mesh. For many places, read that instead.
  [[nodiscard]] float height_at(std::uint64_t seed, Spot spot) const;

  [[nodiscard]] ChunkGround ground(std::uint64_t seed, ChunkKey chunk) const;
  /// The share of the chunk that each area covers.
  [[nodiscard]] std::vector<double> area_shares(std::uint64_t seed, ChunkKey chunk) const;
  [[nodiscard]] std::vector<Plant> plants(std::uint64_t seed, ChunkKey chunk,
                                          std::size_t layer) const;

  /// All layers of each chunk, in rows from the north. It is faster than one at a time, and uses
  /// threads. Throws `Error` past about 30 million plants.
  [[nodiscard]] std::vector<Plant> plants(std::uint64_t seed, const ChunkRange& range,
                                          const Control& control = {}) const;

  /// For a `Streamer`. Stage 0 is a `ChunkGround`, and stage n a `std::vector<Plant>` of layer n
  /// - 1.
  [[nodiscard]] StreamSource source(std::uint64_t seed) const;

 private:
  std::shared_ptr<const forest::Plan> plan_;
};

/// A simple model with coloured vertices, at the middle of the sizes of a variant from
/// `Forest::recipe`.
Mesh mesh_of(const Variant& variant);

}  // namespace holm
