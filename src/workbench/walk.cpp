#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "render/forest_picture.hpp"
#include "workbench/scene_data.hpp"
#include "workbench/views.hpp"

namespace holm::workbench {

Walk::Walk(BakedForest forest, std::uint64_t seed)
    : baked_(std::move(forest)), streamer_(baked_.forest.source(seed), {.most_waiting = 48}) {
  baked_.seed = seed;
}

Json Walk::describe() const {
  constexpr double kUsualCourse = 300;
  const ForestRecipe& recipe = baked_.forest.recipe();
  Json layers = Json::array();
  for (const ForestLayer& layer : recipe.layers) {
    layers.push_back({{"name", layer.name}, {"view", layer.view}});
  }
  const double world =
      recipe.heights.values.empty() ? recipe.params.world : recipe.params.map_extent.value_or(0);
  const Spot start =
      clear_place(baked_.forest.plants(baked_.seed, ChunkRange{{-1, -1}, {0, 0}}), {}, {0, 0, -1});
  return {{"layers", layers},
          {"start", {{"x", start.x}, {"z", start.z}}},
          {"chunk", recipe.params.chunk},
          {"edge", world > 0 ? world / 2 : kUsualCourse}};
}

Json Walk::poll(const Json& request, Packet& packet) {
  constexpr double kFarthest = 1e6;
  const Spot eye{std::clamp(request.at("x").get<double>(), -kFarthest, kFarthest),
                 std::clamp(request.at("z").get<double>(), -kFarthest, kFarthest)};
  const double side = baked_.forest.recipe().params.chunk;
  SceneData data(packet, request);
  Json events = Json::array();
  for (const StreamEvent& event : streamer_.poll({&eye, 1})) {
    Json& one = events.emplace_back(Json{{"x", event.chunk.x},
                                         {"z", event.chunk.z},
                                         {"stage", event.stage},
                                         {"ms", event.milliseconds}});
    if (const auto* const ground = std::any_cast<ChunkGround>(&event.content)) {
      std::vector<float> heights(ground->mesh.vertices.size());
      std::ranges::transform(ground->mesh.vertices, heights.begin(),
                             [](const Vertex& vertex) { return vertex.position.y; });
      one["heights"] = packet.add(heights);
      one["groups"] = Json::array({data.group_of(ground->mesh, ground->texture,
                                                 {static_cast<float>(event.chunk.x * side), 0,
                                                  static_cast<float>(event.chunk.z * side)})});
    } else if (const auto* const plants = std::any_cast<std::vector<Plant>>(&event.content)) {
      constexpr float kTallEnough = 2;
      std::vector<float> trunks;
      for (const Plant& plant : *plants) {
        if (plant.height > kTallEnough) {
          trunks.insert(trunks.end(), {static_cast<float>(plant.x), static_cast<float>(plant.z),
                                       plant.trunk_radius});
        }
      }
      one["trunks"] = packet.add(trunks);
      one["groups"] = data.groups_of(plant_scene(baked_, *plants, {}));
    }
  }
  return data.finish({{"events", events}, {"settled", streamer_.settled()}});
}

}  // namespace holm::workbench
