#pragma once

#include "forest/plan.hpp"

namespace holm::forest {

/// The squares of the mesh along a chunk.
inline constexpr std::int64_t kMeshSteps = 24;

/// What decides whether a plant can grow at a place.
struct Footing {
  float height;
  /// Rise over run.
  float steepness;
  float moisture;
};

/// The vertices of one chunk.
class Relief {
 public:
  Relief(const Plan& plan, std::uint64_t seed, ChunkKey chunk);

  /// On the mesh's triangles, at a place from the chunk's north-west corner.
  [[nodiscard]] Footing at(Millimetres x, Millimetres z) const;

  [[nodiscard]] IndexedMesh mesh() const;
  [[nodiscard]] Raster moisture() const;

 private:
  float spacing_;
  float steps_per_millimetre_;
  /// With one more vertex on every side.
  Raster heights_;
  Raster moisture_;
};

/// Whether the mask is on at a place.
bool is_on(const BitGrid& mask, const Plan& plan, Millimetres x, Millimetres z);

/// Sets the texture and its kinds.
void paint_ground(const Plan& plan, std::uint64_t seed, ChunkKey chunk, ChunkGround& ground);

inline constexpr std::size_t kTextureSide = 128;

}  // namespace holm::forest
