#include "workbench/scene_data.hpp"

#include <fmt/format.h>

#include <map>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "field/image_ops.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "render/terrain_picture.hpp"
#include "terrain/mesh.hpp"

namespace holm::workbench {
namespace {

/// A graphics card cannot mirror one instance alone, so a mirrored one has a mirrored mesh.
void add_matrix(const Instance& instance, std::vector<float>& matrices) {
  const float side = is_mirrored(static_cast<Orientation>(instance.orientation)) ? -1 : 1;
  for (const Vec3 axis : {Vec3{side, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    const Vec3 column = placed_offset(axis, instance);
    matrices.insert(matrices.end(), {column.x, column.y, column.z, 0});
  }
  matrices.insert(matrices.end(),
                  {instance.position.x, instance.position.y, instance.position.z, 1});
}

/// That of its north-west corner.
LinearColour sea_colour(const Scene& scene, std::uint32_t material) {
  LinearColour colour = scene.materials[material].colour;
  float least = HUGE_VALF;
  for (const Instance& instance : scene.instances) {
    for (const Triangle& triangle : instance.mesh->triangles) {
      if (triangle.material == material && instance.position.x + instance.position.z < least) {
        least = instance.position.x + instance.position.z;
        colour = surface_colour(scene.materials[material], triangle.corners[0]);
      }
    }
  }
  return colour;
}

}  // namespace

std::string SceneData::add_texture(const Image& image) {
  constexpr std::size_t kLongest = 2048;
  const std::string id = fmt::format("t{:x}", hash_of(image.pixels));
  if (known_.insert(id).second) {
    const Atlas fitted = resized({image.width, image.height, image.pixels},
                                 std::min(image.width, kLongest), std::min(image.height, kLongest));
    textures_[id] = packet_->add_image({fitted.width, fitted.height, fitted.pixels});
  }
  return id;
}

std::string SceneData::add_mesh(const Mesh& mesh, bool mirrored, const Scene& scene) {
  std::uint64_t sum = hash_of(mesh.triangles, mirrored ? 1 : 0);
  for (const Material& material : scene.materials) {
    sum = hash_of(material.colour, sum + reinterpret_cast<std::uintptr_t>(material.texture.get()));
  }
  const std::string id = fmt::format("m{:x}", sum);
  if (!known_.insert(id).second) {
    return id;
  }
  // Colours go into the vertices, so that only a texture needs a draw of its own.
  std::map<const Texture*, std::vector<Vertex>> parts;
  for (const Triangle& own : mesh.triangles) {
    const Material& material = scene.materials[own.material];
    for (Vertex vertex : placed(own, {nullptr, {}, mirrored ? 4 : 0}).corners) {
      std::ranges::transform(vertex.colour, material.colour, vertex.colour.begin(),
                             std::multiplies());
      parts[material.texture.get()].push_back(vertex);
    }
  }
  meshes_[id] = Json::array();
  for (const auto& [texture, vertices] : parts) {
    meshes_[id].push_back({{"vertices", packet_->add(vertices)},
                           {"texture", texture != nullptr ? add_texture(texture->image) : ""}});
  }
  return id;
}

Json SceneData::groups_of(const Scene& scene) {
  constexpr std::size_t kMostInstances = 1'000'000;
  if (scene.instances.size() > kMostInstances) {
    fail("The page draws at most {} pieces, and this has {}.", kMostInstances,
         scene.instances.size());
  }
  std::map<std::pair<const Mesh*, bool>, std::vector<float>> matrices;
  for (const Instance& instance : scene.instances) {
    add_matrix(instance, matrices[{instance.mesh.get(),
                                   is_mirrored(static_cast<Orientation>(instance.orientation))}]);
  }
  Json groups = Json::array();
  for (const auto& [key, all] : matrices) {
    groups.push_back(
        {{"mesh", add_mesh(*key.first, key.second, scene)}, {"matrices", packet_->add(all)}});
  }
  return groups;
}

Json SceneData::group_of(const IndexedMesh& mesh, const Image& texture, Vec3 offset) {
  const std::string id = fmt::format("m{:x}", hash_of(mesh.vertices, hash_of(texture.pixels)));
  if (known_.insert(id).second) {
    meshes_[id] = Json::array({{{"vertices", packet_->add(mesh.vertices)},
                                {"indices", packet_->add(mesh.indices)},
                                {"texture", add_texture(texture)}}});
  }
  std::vector<float> matrix;
  add_matrix({nullptr, offset}, matrix);
  return {{"mesh", id}, {"matrices", packet_->add(matrix)}};
}

Json SceneData::view_of(const Scene& scene, const Terrain* terrain, const Control& control) {
  Json view{{"groups", groups_of(scene)}};
  if (scene.sea_material) {
    view["sea"] = {{"level", scene.sea_level}, {"colour", sea_colour(scene, *scene.sea_material)}};
  }
  if (terrain != nullptr) {
    constexpr std::size_t kMostSteps = 384;
    const terrain::Piece whole{0, 0, terrain->heights.width, terrain->heights.height};
    const Image colours = colours_to_open_sea(*terrain, control);
    view["groups"].push_back(group_of(
        terrain::ground_mesh(*terrain, whole,
                             divide_up(std::max(whole.width, whole.height) - 1, kMostSteps), true),
        colours, middle_of(*terrain) * -1));
    if (terrain->min_height < terrain->sea_level) {
      view["sea"] = {{"level", terrain->sea_level}, {"colour", to_linear(kOpenSea)}};
    }
  }
  return view;
}

Json SceneData::finish(Json answer) {
  answer["meshes"] = std::move(meshes_);
  answer["textures"] = std::move(textures_);
  return answer;
}

}  // namespace holm::workbench
