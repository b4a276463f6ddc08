#pragma once

#include <map>
#include <span>
#include <utility>

#include "formats/glb_buffer.hpp"
#include "holm/scene.hpp"

namespace holm {

/// Adds materials and textures to a file when they are first used.
class GlbMaterials {
 public:
  GlbMaterials(std::span<const Material> materials, GlbBuffer& buffer)
      : materials_(materials), buffer_(&buffer) {}

  /// The index in the file of one of the scene's materials. Vertices with alpha need a copy of it
  /// that blends.
  std::size_t index_of(std::uint32_t material, bool vertex_alpha);

  [[nodiscard]] bool is_textured(std::uint32_t material) const {
    return materials_[material].texture != nullptr;
  }

 private:
  std::size_t add_material(const Material& material, bool vertex_alpha);
  std::size_t index_of(const Texture& texture);

  std::span<const Material> materials_;
  GlbBuffer* buffer_;
  std::map<std::pair<std::uint32_t, bool>, std::size_t> known_materials_;
  std::map<const Texture*, std::size_t> known_textures_;
};

}  // namespace holm
