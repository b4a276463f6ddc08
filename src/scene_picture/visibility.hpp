#pragma once

#include "scene_picture/raster.hpp"

namespace holm {

/// Which triangle is nearest at each pixel in a band of a picture. Knowing that first means that
/// nothing hidden is ever lit.
class Visibility {
 public:
  Visibility(const Stage& stage, const View& view, Range rows);

  [[nodiscard]] FacetId facet(std::size_t x, std::size_t y) const {
    return facets_.at(x, y - rows_.first);
  }
  [[nodiscard]] float z(std::size_t x, std::size_t y) const { return z_.at(x, y - rows_.first); }

  /// From 0 on a smooth surface to 1 on a silhouette; a crease is in between.
  [[nodiscard]] float line(std::size_t x, std::size_t y) const {
    return lines_.at(x, y - rows_.first);
  }

 private:
  void lay_floor(const Slope& floor);
  void keep_nearest(FacetId id, Run run);
  void find_lines();

  Range rows_;
  Sheet<float> z_;
  Sheet<FacetId> facets_;
  Sheet<float> lines_;
};

}  // namespace holm
