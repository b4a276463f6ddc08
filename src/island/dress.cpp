#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "island/finish.hpp"
#include "island/stock.hpp"
#include "kit/scene.hpp"
#include "kit/solidity.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"

namespace holm::island {
namespace {

using Props = std::vector<std::shared_ptr<const Mesh>>;

Props props_tagged(const Kit& kit, std::string_view tag, std::string_view theme) {
  Props props;
  for (const Kit::Module& prop : kit.props) {
    if (prop.has_tag(tag) && in_theme(prop, theme)) {
      props.push_back(prop.mesh);
    }
  }
  return props;
}

std::shared_ptr<const Mesh> any_of(const Props& props, Random& random) {
  return props[random.below(static_cast<std::uint32_t>(props.size()))];
}

void paint(const Kit& kit, std::string_view name, Scene& scene) {
  const auto theme = std::ranges::find(kit.themes, name, &Theme::name);
  for (std::size_t i = 0; theme != kit.themes.end() && i < theme->colours.size(); ++i) {
    for (Material& material : scene.materials) {
      if (matches(theme->colours[i].first, material.name)) {
        material.colour = to_linear(theme->colours[i].second);
      }
    }
  }
}

/// The kit's plainest water is the sea. A kit with none gets a sheet of Holm's.
void add_sea(const Kit& kit, Size size, Scene& scene) {
  scene.sea_level = kit.sea_level;
  const auto plainest = std::ranges::min_element(scene.materials, {}, [](const Material& material) {
    return std::pair(!is_water(material), material.name.size());
  });
  scene.sea_material = static_cast<std::uint32_t>(plainest - scene.materials.begin());
  if (is_water(*plainest)) {
    return;
  }
  scene.sea_material = static_cast<std::uint32_t>(scene.materials.size());
  scene.materials.push_back({"water", to_linear({127, 166, 176, 255})});
  const auto corner = [&](int x, int z) {
    return Vertex{
        {kit.cell.x * static_cast<float>(x), kit.sea_level, kit.cell.z * static_cast<float>(z)},
        {0, 1, 0}};
  };
  Mesh sheet{
      "sea",
      {{{corner(0, 0), corner(0, size.depth), corner(size.width, size.depth)}, *scene.sea_material},
       {{corner(0, 0), corner(size.width, size.depth), corner(size.width, 0)},
        *scene.sea_material}}};
  scene.instances.push_back({std::make_shared<const Mesh>(std::move(sheet)), {}});
}

void add_houses(Island& island, std::span<const Cell> plots, Random& random) {
  const Kit& kit = *island.map.legend->kit;
  const Props houses = props_tagged(kit, "house", island.theme);
  for (std::uint32_t index = 0; index < plots.size(); ++index) {
    Vec3 ground = kit::position_in(island.map, plots[index]);
    ground.y = island.walk.nodes[index].centre.y;
    const auto facing = static_cast<int>(random.below(4));
    Vec3 doorstep = ground;
    if (!houses.empty()) {
      island.scene.instances.push_back({any_of(houses, random), ground, facing});
      doorstep = ground + orient(Vec3{0, 0, 0.475F * kit.cell.z}, static_cast<Orientation>(facing));
    }
    island.walk.houses.push_back({fmt::format("house-{}", index + 1), doorstep, index});
  }
}

void add_tufts(Island& island, Random& random) {
  constexpr std::uint32_t kMeanGap = 7;
  const Kit& kit = *island.map.legend->kit;
  const Props tufts = props_tagged(kit, "tuft", island.theme);
  for (Cell cell = 0; !tufts.empty() && cell < island.map.cells.size(); ++cell) {
    const std::vector<Vec3>& brinks = kit.module_of(island.map.cells[cell]).brinks;
    if (brinks.empty() || !kit.tiles[island.map.cells[cell]].leads) {
      continue;
    }
    const Instance owner = kit::instance_in(island.map, cell);
    for (std::size_t at = random.below(kMeanGap); at < brinks.size();
         at += 1 + random.below(2 * kMeanGap)) {
      island.scene.instances.push_back(
          {any_of(tufts, random),
           orient(brinks[at], static_cast<Orientation>(owner.orientation)) + owner.position,
           static_cast<int>(random.below(4)), static_cast<float>(0.8 + 0.6 * random.fraction())});
    }
  }
}

}  // namespace

void dress(Island& island, std::span<const Cell> plots, Random& random) {
  const Kit& kit = *island.map.legend->kit;
  island.scene = scene_of(island.map);
  add_sea(kit, island.map.size, island.scene);
  paint(kit, island.theme, island.scene);
  add_houses(island, plots, random);
  add_tufts(island, random);
  for (const auto* places : {&island.walk.houses, &island.walk.landings}) {
    for (const WalkGraph::Place& place : *places) {
      island.scene.markers.push_back({place.name, place.point});
    }
  }
}

}  // namespace holm::island
