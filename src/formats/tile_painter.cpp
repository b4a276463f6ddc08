#include "formats/tile_painter.hpp"

#include <algorithm>

#include "field/image_ops.hpp"
#include "formats/images.hpp"
#include "holm/kit.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {

TilePainter::TilePainter(const TileModel& model, std::size_t pixels)
    : model_(&model), pixels_(pixels), atlas_(model.legend->atlas) {
  const std::size_t longest = std::max(atlas_.width, atlas_.height);
  const std::size_t most = std::max<std::size_t>(1, pixels_ / model.n);
  if (longest > most) {
    atlas_ = resized(atlas_, std::max<std::size_t>(1, atlas_.width * most / longest),
                     std::max<std::size_t>(1, atlas_.height * most / longest));
  }
}

Image TilePainter::from_meshes(Sketch sketch) const {
  const Kit& kit = *model_->legend->kit;
  Scene scene;
  scene.materials = kit.materials;
  for (const auto [tile, x, y] : sketch) {
    const Kit::Part& part = kit.tiles[tile];
    const Vec3 position{static_cast<float>(x - part.offset[0]) * kit.cell.x,
                        static_cast<float>(-part.offset[1]) * kit.cell.y,
                        static_cast<float>(y - part.offset[2]) * kit.cell.z};
    if (!kit.module_of(tile).mesh->triangles.empty()) {
      scene.instances.push_back({kit.module_of(tile).mesh, position, part.orientation});
    }
  }
  return scene.instances.empty() ? Image{}
                                 : draw_scene(scene, pixels_ * (sketch.size() > 1 ? 2 : 1));
}

Image TilePainter::from_atlas(Sketch sketch) const {
  if (atlas_.count() < model_->legend->entries.size()) {
    return {};
  }
  const std::size_t n = model_->n;
  const auto cells = [&](int Finding::Placed::* axis) {
    return n * static_cast<std::size_t>(std::ranges::max(sketch, {}, axis).*axis + 1);
  };
  Image image = blank_image(cells(&Finding::Placed::x) * atlas_.width,
                            cells(&Finding::Placed::y) * atlas_.height);
  // A pattern of cubes shows its first slice.
  const std::size_t stride = model_->patterns.size() / model_->rules.tiles();
  for (const auto [tile, x, y] : sketch) {
    for (std::size_t place = 0; place < std::min(stride, n * n); ++place) {
      const std::span<const Rgba> pixels = atlas_.picture(model_->patterns[tile * stride + place]);
      const std::size_t left = (static_cast<std::size_t>(x) * n + place % n) * atlas_.width;
      const std::size_t top = (static_cast<std::size_t>(y) * n + place / n) * atlas_.height;
      for (std::size_t row = 0; row < atlas_.height; ++row) {
        std::copy_n(&pixels[row * atlas_.width], atlas_.width,
                    &image.pixels[(top + row) * image.width + left]);
      }
    }
  }
  return image;
}

}  // namespace holm
