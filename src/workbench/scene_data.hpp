#pragma once

#include <set>

#include "holm/layer.hpp"
#include "workbench/packet.hpp"

namespace holm::workbench {

/// Turns scenes into what the page draws: meshes, which have ids and are sent only if the page
/// lacks them, and for each the matrices of its instances.
class SceneData {
 public:
  /// The request's `have` lists the ids of the page's meshes and textures.
  SceneData(Packet& packet, const Json& request)
      : packet_(&packet), known_(request.value("have", std::set<std::string>())) {}

  /// For each mesh, its id and its matrices.
  Json groups_of(const Scene& scene);
  /// One instance, moved by `offset`.
  Json group_of(const IndexedMesh& mesh, const Image& texture, Vec3 offset);

  /// With a terrain if there is one, and any sea.
  Json view_of(const Scene& scene, const Terrain* terrain, const Control& control);

  /// Adds the meshes and textures that the groups so far need.
  Json finish(Json answer);

 private:
  std::string add_mesh(const Mesh& mesh, bool mirrored, const Scene& scene);
  std::string add_texture(const Image& image);

  Packet* packet_;
  std::set<std::string> known_;
  Json meshes_ = Json::object();
  Json textures_ = Json::object();
};

}  // namespace holm::workbench
