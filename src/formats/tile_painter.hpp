#pragma once

#include "holm/doctor.hpp"

namespace holm {

/// Draws tiles from the atlas, or a kit's modules from their meshes.
class TilePainter {
 public:
  using Sketch = std::span<const Finding::Placed>;

  /// A tile is about `pixels` wide.
  TilePainter(const TileModel& model, std::size_t pixels);

  /// Nothing for air and fill.
  [[nodiscard]] Image draw(Sketch sketch) const {
    return model_->legend->kit ? from_meshes(sketch) : from_atlas(sketch);
  }

 private:
  [[nodiscard]] Image from_meshes(Sketch sketch) const;
  [[nodiscard]] Image from_atlas(Sketch sketch) const;

  const TileModel* model_;
  std::size_t pixels_;
  Atlas atlas_;
};

}  // namespace holm
