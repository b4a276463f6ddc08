// Scenes and islands as pictures, GLB and JSON.

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/glb_writer.hpp"
#include "formats/writers.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;

/// To a tenth of a millimetre, so that a float's noise is not printed.
double rounded(float value) { return std::round(value * 1e4) / 1e4 + 0.0; }

Json json_of(Vec3 point) { return {rounded(point.x), rounded(point.y), rounded(point.z)}; }

Json placements_of(const Scene& scene) {
  Json placements = Json::array();
  for (const Instance& instance : scene.instances) {
    placements.push_back({{"module", instance.mesh->name},
                          {"position", json_of(instance.position)},
                          {"turns", instance.orientation % 4},
                          {"mirrored", instance.orientation >= 4},
                          {"scale", rounded(instance.scale)}});
  }
  return placements;
}

Json places_of(const std::vector<WalkGraph::Place>& places) {
  Json list = Json::array();
  for (const WalkGraph::Place& place : places) {
    list.push_back(
        {{"name", place.name}, {"position", json_of(place.point)}, {"node", place.node}});
  }
  return list;
}

Json graph_of(const WalkGraph& graph) {
  Json nodes = Json::array();
  for (const WalkGraph::Node& node : graph.nodes) {
    Json patches = Json::array();
    for (const std::array<Vec3, 4>& patch : node.patches) {
      patches.push_back(
          {json_of(patch[0]), json_of(patch[1]), json_of(patch[2]), json_of(patch[3])});
    }
    nodes.push_back({{"position", json_of(node.centre)}, {"patches", std::move(patches)}});
  }
  Json edges = Json::array();
  for (const WalkGraph::Edge& edge : graph.edges) {
    edges.push_back({{"from", edge.from}, {"to", edge.to}, {"position", json_of(edge.point)}});
  }
  return {{"nodes", std::move(nodes)}, {"edges", std::move(edges)}};
}

}  // namespace

void save(const Scene& scene, const std::filesystem::path& path, const OutputParams& params,
          const Control& control) {
  check_params(params);
  check_extension(path, names(".glb", ".png"));
  AtomicFile file(path, control);
  if (extension_of(path) == ".glb") {
    write_glb(scene, params.merge, file);
  } else {
    write_png(draw_scene(scene, static_cast<std::size_t>(params.picture_width), control), file);
  }
  file.commit();
}

void save(const Island& island, const std::filesystem::path& path, const OutputParams& params,
          const Control& control) {
  check_extension(path, names(".glb", ".png", ".json"));
  if (island.status != Status::kSolved) {
    fail("{}: there is no island to write.", path.string());
  }
  if (extension_of(path) != ".json") {
    save(island.scene, path, params, control);
    return;
  }
  const Size size = island.map.size;
  const Json document{{"format", "holm-island"},
                      {"version", 1},
                      {"theme", island.theme},
                      {"size", {size.width, size.height, size.depth}},
                      {"cell", json_of(island.map.legend->kit->cell)},
                      {"sea_level", rounded(island.scene.sea_level)},
                      {"houses", places_of(island.walk.houses)},
                      {"landings", places_of(island.walk.landings)},
                      {"placements", placements_of(island.scene)},
                      {"walk_graph", graph_of(island.walk)}};
  AtomicFile file(path, control);
  file.write(document.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  file.commit();
}

}  // namespace holm
