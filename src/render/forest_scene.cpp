#include <fmt/format.h>

#include <cmath>

#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "mesh/indexed.hpp"
#include "render/forest_picture.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {
namespace {

/// A variant's model, with the sizes at which it is drawn as it is.
struct Model {
  std::shared_ptr<const Mesh> mesh;
  float height;
  /// 0 for the user's own, which keep their proportions.
  float crown_radius;
};

Model model_of(const Variant& variant, const ForestModels& models) {
  const auto own = models.meshes.find(variant.mesh);
  if (own == models.meshes.end()) {
    return {std::make_shared<const Mesh>(mesh_of(variant)),
            static_cast<float>(variant.height.front() + variant.height.back()) / 2,
            static_cast<float>(variant.crown_radius.front() + variant.crown_radius.back()) / 2};
  }
  Mesh mesh = own->second;
  mesh.name = variant.name;
  for (Triangle& triangle : mesh.triangles) {
    ++triangle.material;
  }
  const float height = std::max(bounds_of(mesh.triangles).high.y, 1e-6F);
  return {std::make_shared<const Mesh>(std::move(mesh)), height, 0};
}

}  // namespace

Spot clear_place(std::span<const Plant> plants, Spot wanted, Vec3 ahead) {
  Spot best = wanted;
  double most = -1e9;
  for (int step = 0; step < 81; ++step) {
    const int row = step / 9;
    const Spot place{wanted.x + step % 9 - 4, wanted.z + row - 4};
    double room = 1e9;
    for (const Plant& plant : plants) {
      for (const double on : {0.0, 2.5}) {
        const double east = plant.x - place.x - on * ahead.x;
        const double south = plant.z - place.z - on * ahead.z;
        const double radius = plant.crown_base < 3 ? plant.crown_radius : plant.trunk_radius;
        room = plant.height > 1.3F ? std::min(room, std::sqrt(east * east + south * south) - radius)
                                   : room;
      }
    }
    best = room > most ? place : best;
    most = std::max(most, room);
  }
  return best;
}

Scene plant_scene(const BakedForest& baked, std::span<const Plant> plants, Spot origin) {
  Scene scene;
  scene.materials.push_back({"plants", {1, 1, 1, 1}, {}, 0, 1, true});
  std::ranges::copy(baked.models.materials, std::back_inserter(scene.materials));
  std::vector<Model> models(baked.forest.recipe().variants.size());
  scene.instances.reserve(plants.size());
  for (const Plant& plant : plants) {
    Model& model = models[plant.variant];
    if (!model.mesh) {
      model = model_of(baked.forest.recipe().variants[plant.variant], baked.models);
    }
    const float scale = model.crown_radius > 0 ? plant.crown_radius / model.crown_radius
                                               : plant.height / model.height;
    scene.instances.push_back(
        {model.mesh,
         {static_cast<float>(plant.x - origin.x), plant.y, static_cast<float>(plant.z - origin.z)},
         0,
         scale,
         plant.yaw,
         plant.height / model.height / scale});
  }
  return scene;
}

IndexedMesh add_ground(const BakedForest& baked, ChunkKey chunk, Spot origin, Scene& scene,
                       const std::function<std::string(const Image&)>& encode) {
  ChunkGround ground = baked.forest.ground(baked.seed, chunk);
  IndexedMesh& mesh = ground.mesh;
  mesh.name = fmt::format("ground_{}_{}", chunk.x, chunk.z);
  mesh.material = static_cast<std::uint32_t>(scene.materials.size());
  std::string bytes = encode ? encode(ground.texture) : "";
  scene.materials.push_back({mesh.name,
                             {1, 1, 1, 1},
                             std::make_shared<const Texture>(
                                 Texture{mesh.name, std::move(bytes), std::move(ground.texture)})});
  const double side = baked.forest.recipe().params.chunk;
  const float far = mesh.vertices.back().position.x;
  // As a share of the chunk, so that the edges of neighbours come to the very same numbers.
  const auto moved = [&](std::int32_t index, float along, double from) {
    return static_cast<float>((index + double{along / far}) * side - from);
  };
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = {moved(chunk.x, vertex.position.x, origin.x), vertex.position.y,
                       moved(chunk.z, vertex.position.z, origin.z)};
  }
  return std::move(mesh);
}

Image walk_in_forest(const BakedForest& baked, Spot eye, float bearing, std::size_t width,
                     const Control& control) {
  const Forest& forest = baked.forest;
  const double side = forest.recipe().params.chunk;
  const double reach = std::min(130.0, 8 * side);
  const auto [cosine, sine] = cos_and_sin(bearing);
  const Vec3 ahead{sine, 0, -cosine};
  const ChunkRange near{forest.chunk_at({eye.x - reach, eye.z - reach}),
                        forest.chunk_at({eye.x + reach, eye.z + reach})};
  std::vector<Plant> plants = forest.plants(baked.seed, near, control);
  eye = clear_place(plants, eye, ahead);
  // What is behind the eye is kept only as far as its shadow may reach.
  const auto is_unseen = [&](double x, double z, double radius, double view) {
    const Vec3 way{static_cast<float>(x - eye.x), 0, static_cast<float>(z - eye.z)};
    return length(way) > view + radius || dot(way, ahead) < 0.7 * length(way) - 2 * radius;
  };
  std::erase_if(plants, [&](const Plant& plant) {
    return is_unseen(plant.x, plant.z, plant.height,
                     std::min(reach - plant.height, forest.recipe().layers[plant.layer].view));
  });
  Scene scene = plant_scene(baked, plants, eye);
  for (std::int64_t index = 0; index < near.count(); ++index) {
    if (const ChunkKey chunk = near.at(index);
        !is_unseen((chunk.x + 0.5) * side, (chunk.z + 0.5) * side, 0.71 * side, reach)) {
      scene.instances.push_back(
          {std::make_shared<const Mesh>(triangles_of(add_ground(baked, chunk, eye, scene))), {}});
    }
  }
  float ground = forest.height_at(baked.seed, eye);
  if (const std::optional<double> sea_level = forest.recipe().params.sea_level) {
    const auto level = static_cast<float>(*sea_level);
    const auto far = static_cast<float>(reach);
    IndexedMesh sea{"sea", {}, {}, 0};
    for (const Vec3 corner : {Vec3{-far, level, -far}, Vec3{far, level, -far},
                              Vec3{-far, level, far}, Vec3{far, level, far}}) {
      sea.vertices.push_back({corner, {0, 1, 0}, {}, to_linear(kForestSea)});
    }
    join_as_grid(sea, 0, 2);
    scene.instances.push_back({std::make_shared<const Mesh>(triangles_of(sea)), {}});
    ground = std::max(ground, level);
  }
  const Vec3 position{0, ground + 1.7F, 0};
  return draw_from(scene, {position, ahead + Vec3{0, 0.16F, 0}, static_cast<float>(reach)}, width,
                   control);
}

}  // namespace holm
