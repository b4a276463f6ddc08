#pragma once

// Turns a scene's triangles into runs of pixels, a band of rows at a time. Nothing is kept from one
// triangle to the next, so memory does not grow with the number of instances drawn.

#include <functional>

#include "scene_picture/sheet.hpp"
#include "scene_picture/stage.hpp"

namespace holm {

/// The rows or columns from `first` up to, but not including, `end`.
struct Range {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - first; }
};

/// Names a triangle of the scene; by default, the floor.
struct FacetId {
  std::uint32_t instance = UINT32_MAX;
  std::uint32_t triangle = 0;

  bool operator==(const FacetId&) const = default;
};

/// A triangle as it lies in a picture.
struct Facet {
  FacetId id;
  const Triangle* triangle = nullptr;
  std::array<Vec3, 3> corners;
  bool shows_back = false;

  Facet() = default;
  Facet(const Scene& scene, FacetId name, const Transform& place);

  /// The corners' blend at a place in the picture, in the mesh's own space and without a position.
  [[nodiscard]] Vertex at(float x, float y) const;
};

/// Neighbouring pixels of one row that a facet covers.
struct Run {
  std::size_t y = 0;
  Range columns;
  float first_z = 0;
  float z_step = 0;

  [[nodiscard]] float z(std::size_t x) const {
    return first_z + z_step * static_cast<float>(static_cast<int>(x - columns.first));
  }
};

/// Adds the runs of a triangle in a picture that lie in `rows`, with `z_offset` added to their z.
void find_runs(std::array<Vec3, 3> corners, float z_offset, Range rows, std::size_t width,
               std::vector<Run>& runs);

using Paint = std::function<void(const Facet&, std::span<const Run>)>;

/// Calls `paint` for each triangle that covers pixels in `rows`, in the scene's order.
void rasterise(const Stage& stage, const View& view, Range rows, const Paint& paint);

/// Shares out a picture's rows among the cores. The bands do not depend on how many there are.
void for_each_band(const Stage& stage, std::size_t height, const std::function<void(Range)>& work);

/// The z of the nearest triangle at each pixel, and no less than `least`.
Sheet<float> nearest_z(const Stage& stage, const View& view, float least);

}  // namespace holm
