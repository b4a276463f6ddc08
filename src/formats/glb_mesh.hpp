#pragma once

#include <map>
#include <optional>

#include "base/interner.hpp"
#include "formats/glb_materials.hpp"

namespace holm {

/// Gathers triangles into a glTF mesh: a primitive for each material, with equal vertices welded.
class GlbMesh {
 public:
  struct Primitive {
    Interner vertices;
    std::vector<std::uint32_t> indices;
  };

  explicit GlbMesh(std::span<const Material> materials) : materials_(materials) {}

  /// Adds the instance's triangles where it puts them. Throws `Error` once they cannot fit a file.
  void add(const Instance& instance);

  /// The mesh's index in the file, or nothing if it has no triangles.
  std::optional<std::size_t> store(const std::string& name, GlbMaterials& materials,
                                   GlbBuffer& buffer) const;

 private:
  std::span<const Material> materials_;
  std::map<std::uint32_t, Primitive> primitives_;
};

/// Its index in the file. It must have triangles, and numbers that glTF allows.
std::size_t store_mesh(const IndexedMesh& mesh, GlbMaterials& materials, GlbBuffer& buffer);

}  // namespace holm
