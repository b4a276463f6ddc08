#include "formats/glb_writer.hpp"

#include <numbers>

#include "formats/glb_mesh.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

constexpr Orientation kMirror = 4;

/// Quaternions for 0 to 3 quarter turns about the vertical.
constexpr double kHalfRoot = std::numbers::sqrt2 / 2;
constexpr std::array<std::array<double, 4>, 4> kTurns{
    {{0, 0, 0, 1}, {0, kHalfRoot, 0, kHalfRoot}, {0, 1, 0, 0}, {0, -kHalfRoot, 0, kHalfRoot}}};

nlohmann::json node_at(const std::string& name, Vec3 position) {
  nlohmann::json node{{"name", name}};
  if (position != Vec3{}) {
    node["translation"] = {position.x, position.y, position.z};
  }
  return node;
}

nlohmann::json node_of(const Instance& instance, std::size_t mesh) {
  nlohmann::json node = node_at(instance.mesh->name, instance.position);
  node["mesh"] = mesh;
  // An instance is mirrored after its turns, but a mirrored mesh before its node's.
  const auto orientation = static_cast<Orientation>(instance.orientation);
  const Orientation turn = is_mirrored(orientation) ? compose(kMirror, orientation) : orientation;
  const std::size_t turns = turns_of(turn);
  if (instance.yaw != 0 || turn >= kOrientations) {
    const float degrees = 30 * static_cast<float>(twelfths_of(turn)) +
                          (is_mirrored(orientation) ? -instance.yaw : instance.yaw);
    const auto [cosine, sine] = cos_and_sin(degrees / 2);
    node["rotation"] = {0, sine, 0, cosine};
  } else if (turns != 0) {
    node["rotation"] = kTurns[turns];
  }
  if (instance.scale != 1 || instance.stretch != 1) {
    node["scale"] = {instance.scale, instance.scale * instance.stretch, instance.scale};
  }
  return node;
}

class SceneWriter {
 public:
  SceneWriter(const Scene& scene, AtomicFile& file)
      : scene_(&scene), file_(&file), materials_(scene.materials, buffer_) {}

  void write(bool merge, std::span<const IndexedMesh> more) {
    const bool finished = merge ? add_merged() : add_shared();
    if (!finished) {
      return;
    }
    for (const IndexedMesh& mesh : more) {
      if (!mesh.indices.empty()) {
        buffer_.add("nodes",
                    {{"name", mesh.name}, {"mesh", store_mesh(mesh, materials_, buffer_)}});
      }
    }
    for (const Marker& marker : scene_->markers) {
      buffer_.add("nodes", node_at(marker.name, marker.position));
    }
    buffer_.finish(*file_);
  }

 private:
  /// False if the work was stopped.
  template <typename Visit>
  bool for_each_instance(const Visit& visit) {
    const std::vector<Instance>& instances = scene_->instances;
    for (std::size_t index = 0; index < instances.size(); ++index) {
      if (!file_->keep_going(index, instances.size())) {
        return false;
      }
      if (instances[index].mesh) {
        visit(instances[index]);
      }
    }
    return true;
  }

  bool add_shared() {
    return for_each_instance([this](const Instance& instance) {
      if (const std::optional<std::size_t> mesh = mesh_for(instance)) {
        buffer_.add("nodes", node_of(instance, *mesh));
      }
    });
  }

  bool add_merged() {
    check_merged_indices_fit();
    GlbMesh merged(scene_->materials);
    if (!for_each_instance([&merged](const Instance& instance) { merged.add(instance); })) {
      return false;
    }
    if (const std::optional<std::size_t> mesh = merged.store("scene", materials_, buffer_)) {
      buffer_.add("nodes", {{"name", "scene"}, {"mesh", *mesh}});
    }
    return true;
  }

  /// Refuses a hopeless scene before it fills the memory.
  void check_merged_indices_fit() const {
    std::uint64_t triangles = 0;
    for (const Instance& instance : scene_->instances) {
      triangles += instance.mesh ? instance.mesh->triangles.size() : 0;
    }
    check_glb_size(triangles * 3 * sizeof(std::uint32_t));
  }

  /// Engines differ in how they light and collide with a negative scale, so a mirrored instance
  /// gets a mirrored mesh.
  std::optional<std::size_t> mesh_for(const Instance& instance) {
    const bool mirrored = is_mirrored(static_cast<Orientation>(instance.orientation));
    const auto [known, is_new] = known_meshes_.try_emplace({instance.mesh.get(), mirrored});
    if (is_new) {
      GlbMesh mesh(scene_->materials);
      mesh.add({instance.mesh, {}, mirrored ? static_cast<int>(kMirror) : 0});
      known->second =
          mesh.store(instance.mesh->name + (mirrored ? "_mirrored" : ""), materials_, buffer_);
    }
    return known->second;
  }

  const Scene* scene_;
  AtomicFile* file_;
  GlbBuffer buffer_;
  GlbMaterials materials_;
  std::map<std::pair<const Mesh*, bool>, std::optional<std::size_t>> known_meshes_;
};

}  // namespace

void write_glb(const Scene& scene, bool merge, AtomicFile& file,
               std::span<const IndexedMesh> more) {
  SceneWriter(scene, file).write(merge, more);
}

}  // namespace holm
