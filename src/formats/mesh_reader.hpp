#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/files.hpp"
#include "holm/kit.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming)

namespace Assimp {
class Importer;
}  // namespace Assimp

namespace holm {

/// What the importer has just read. Throws `Error` if that failed.
const aiScene& checked_scene(const aiScene* scene, const Assimp::Importer& importer);

/// Makes the importer find files as `resolve` does, and add them to `files`. The result, which
/// lasts as long as the importer, becomes the name of the first that is missing.
const std::string& use_own_files(Assimp::Importer& importer, std::vector<Path>& files);

/// `.glb`, `.gltf`, `.fbx` and `.obj`, best first.
std::span<const std::string_view> mesh_extensions();

/// Adds mesh files to a kit. Equal materials and textures of different files become one.
class MeshReader {
 public:
  /// Every file that is read is added to `files`.
  MeshReader(KitSource& kit, std::vector<Path>& files) : kit_(&kit), files_(&files) {}

  /// Adds a file as one piece with the file's name, or as a piece for each named node.
  void read(const Path& path, bool one_piece);

  /// The same for the bytes of a GLB that refers to no other file.
  void read_glb(std::string_view bytes);

 private:
  void add_scene(const aiScene& scene, const Path& path, bool one_piece);
  std::uint32_t add_material(const aiScene& scene, unsigned index, const Path& path);
  std::shared_ptr<const Texture> find_texture(const aiScene& scene, const std::string& name,
                                              const Path& path);

  KitSource* kit_;
  std::vector<Path>* files_;
  /// By the hash of their bytes.
  std::map<std::uint64_t, std::shared_ptr<const Texture>> textures_;
};

}  // namespace holm
