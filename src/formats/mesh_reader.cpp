#include "formats/mesh_reader.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <forward_list>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/images.hpp"
#include "formats/mesh_nodes.hpp"
#include "mesh/colour.hpp"

namespace holm {
namespace {

constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                            aiProcess_GlobalScale | aiProcess_TransformUVCoords | aiProcess_FlipUVs;

/// Finds the files that a mesh refers to as `resolve` does, and notes them.
class NotingFiles : public Assimp::DefaultIOSystem {
 public:
  explicit NotingFiles(std::vector<Path>& files) : files_(&files) {}

  bool Exists(const char* name) const override {
    return DefaultIOSystem::Exists(found(name).c_str());
  }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const std::string path = found(name);
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
      missing_ = missing_.empty() ? path : missing_;
      return nullptr;
    }
    files_->emplace_back(path);
    // The reader of OBJ would drop the line that a byte-order mark starts.
    std::string start(3, '\0');
    if (std::ifstream(path, std::ios::binary).read(start.data(), 3) && start == "\xEF\xBB\xBF") {
      const std::string& text = texts_.emplace_front(read_file(path).substr(3));
      return std::make_unique<Assimp::MemoryIOStream>(
                 reinterpret_cast<const std::uint8_t*>(text.data()), text.size())
          .release();
    }
    return DefaultIOSystem::Open(path.c_str(), mode);
  }

  [[nodiscard]] const std::string& missing() const { return missing_; }

 private:
  static std::string found(const char* name) {
    const Path path = resolve({}, std::string(trim(name)));
    return may_read(path) ? path.string() : "A file outside the folder";
  }

  std::vector<Path>* files_;
  std::string missing_;
  std::forward_list<std::string> texts_;
};

/// glTF names files by URI, in which `%20` is a space.
std::string without_escapes(std::string name) {
  for (auto at = name.find('%'); at != std::string::npos && at + 2 < name.size();
       at = name.find('%', at + 1)) {
    unsigned char byte = 0;
    if (std::from_chars(&name[at + 1], &name[at + 3], byte, 16).ptr == &name[at + 3]) {
      name.replace(at, 3, 1, static_cast<char>(byte));
    }
  }
  return name;
}

bool are_same(const Material& a, const Material& b) {
  return a.name == b.name && a.colour == b.colour && a.texture == b.texture &&
         a.metallic == b.metallic && a.roughness == b.roughness && a.double_sided == b.double_sided;
}

}  // namespace

const aiScene& checked_scene(const aiScene* scene, const Assimp::Importer& importer) {
  if (scene == nullptr || scene->mRootNode == nullptr) {
    fail("the file is damaged or is not a mesh: {}", trim(importer.GetErrorString()));
  }
  return *scene;
}

const std::string& use_own_files(Assimp::Importer& importer, std::vector<Path>& files) {
  auto owned = std::make_unique<NotingFiles>(files);
  const std::string& missing = owned->missing();
  importer.SetIOHandler(owned.release());
  return missing;
}

std::span<const std::string_view> mesh_extensions() {
  static constexpr auto kExtensions = names(".glb", ".gltf", ".fbx", ".obj");
  return kExtensions;
}

void MeshReader::read(const Path& path, bool one_piece) {
  (void)read_file(path);  // For its messages about a missing, empty or huge file.
  at_place(path.string(), [&] {
    Assimp::Importer importer;
    const std::string& missing = use_own_files(importer, *files_);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    add_scene(checked_scene(importer.ReadFile(path.string(), kSteps), importer), path, one_piece);
    if (!missing.empty()) {
      kit_->notes.push_back(fmt::format("{} is missing, so its colours are too.", missing));
    }
  });
}

void MeshReader::read_glb(std::string_view bytes) {
  Assimp::Importer importer;
  add_scene(checked_scene(importer.ReadFileFromMemory(bytes.data(), bytes.size(), kSteps, "glb"),
                          importer),
            "kit.glb", false);
}

void MeshReader::add_scene(const aiScene& scene, const Path& path, bool one_piece) {
  std::map<unsigned, std::uint32_t> materials;
  const auto material_of = [&](unsigned index) {
    if (!materials.contains(index)) {
      materials[index] = add_material(scene, index, path);
    }
    return materials[index];
  };
  add_pieces(scene, one_piece, path.stem().string(), material_of, kit_->pieces);
}

std::uint32_t MeshReader::add_material(const aiScene& scene, unsigned index, const Path& path) {
  const aiMaterial& source = *scene.mMaterials[index];
  Material material{source.GetName().C_Str()};
  if (aiString name; source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
    material.texture = find_texture(scene, name.C_Str(), path);
  }
  // glTF multiplies a texture by the colour; in the older formats the texture replaces it.
  aiColor4D colour(1, 1, 1, 1);
  if (source.Get(AI_MATKEY_BASE_COLOR, colour) == AI_SUCCESS &&
      extension_of(path).starts_with(".gl")) {
    source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
    source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
  } else if (!material.texture) {
    source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
  }
  material.colour = {unit_range(colour.r), unit_range(colour.g), unit_range(colour.b),
                     unit_range(colour.a)};
  material.metallic = unit_range(material.metallic);
  material.roughness = unit_range(material.roughness);
  source.Get(AI_MATKEY_TWOSIDED, material.double_sided);

  std::vector<Material>& known = kit_->materials;
  const auto found = std::ranges::find_if(
                         known, [&](const Material& other) { return are_same(material, other); }) -
                     known.begin();
  if (found == std::ssize(known)) {
    known.push_back(std::move(material));
  }
  return static_cast<std::uint32_t>(found);
}

std::shared_ptr<const Texture> MeshReader::find_texture(const aiScene& scene,
                                                        const std::string& name, const Path& path) {
  Texture texture{resolve({}, name).stem().string(), {}, {}};
  if (const aiTexture* const embedded = scene.GetEmbeddedTexture(name.c_str());
      embedded != nullptr && embedded->mHeight == 0) {
    texture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
  } else {
    // Exporters write the path on the artist's own disk, so look beside the mesh as well.
    const Path folder = path.parent_path();
    const std::array places{resolve(folder, name), resolve(folder, without_escapes(name)),
                            resolve(folder, resolve({}, name).filename().string())};
    std::error_code error;
    const auto* const file = std::ranges::find_if(places, [&](const Path& place) {
      return may_read(place) && std::filesystem::is_regular_file(place, error);
    });
    if (file == places.end()) {
      kit_->notes.push_back(fmt::format("The texture {} is missing, so its colours are too.",
                                        places.front().string()));
      return nullptr;
    }
    texture.bytes = read_file(files_->emplace_back(*file));
  }
  std::shared_ptr<const Texture>& known = textures_[hash_of(texture.bytes)];
  if (!known) {
    texture.image = at_place("the texture " + name, [&] { return decode_image(texture.bytes); });
    known = std::make_shared<const Texture>(std::move(texture));
  }
  return known;
}

}  // namespace holm
