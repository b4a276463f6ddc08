#include "recipe/layers.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"

namespace holm {
namespace {

constexpr auto kSurfaces = names("sand", "grass", "rock", "snow");

Raster numbers_of(const Terrain& terrain, std::string_view name) {
  if (name == "height" || name == "water") {
    return name == "height" ? terrain.heights : terrain.water;
  }
  if (name == "slope" || name == "moisture") {
    return name == "slope" ? slopes_of(terrain) : moisture_of(terrain);
  }
  const auto kind =
      static_cast<std::size_t>(std::ranges::find(kSurfaces, name) - kSurfaces.begin());
  Raster shares(terrain.heights.width, terrain.heights.height);
  std::ranges::transform(surfaces_of(terrain).values, shares.values.begin(),
                         [&](auto all) { return static_cast<float>(all[kind]) / 255; });
  return shares;
}

/// Seen from above: where any storey has the name or tag.
Layer mask_of(const TileMap& map, std::string_view name) {
  std::vector<bool> meant;
  for (const Legend::Entry& entry : map.legend->entries) {
    meant.push_back(entry.name == name || std::ranges::count(entry.tags, name) > 0);
  }
  Layer mask{LayerType::kMask, Raster(static_cast<std::size_t>(map.size.width), map.rows())};
  for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
    if (meant[map.cells[cell]]) {
      mask.values.at(cell % mask.values.width, cell / mask.values.width / map.layers()) = 1;
    }
  }
  return mask;
}

}  // namespace

std::vector<LayerName> terrain_layers() {
  std::vector<LayerName> layers{
      {"terrain", LayerType::kTerrain}, {"land", LayerType::kMask}, {"wet", LayerType::kMask}};
  for (const std::string_view name :
       names("height", "water", "slope", "moisture", "sand", "grass", "rock", "snow")) {
    layers.push_back({std::string(name), LayerType::kNumbers});
  }
  return layers;
}

Layer layer_of(const std::shared_ptr<const Terrain>& terrain, std::string_view name) {
  if (name == "terrain") {
    return {.type = LayerType::kTerrain, .terrain = terrain};
  }
  if (name == "land" || name == "wet") {
    return mask_layer(
        name == "land" ? above(terrain->heights, terrain->sea_level) : above(terrain->water, 0),
        extent_of(*terrain));
  }
  return {LayerType::kNumbers, numbers_of(*terrain, name), extent_of(*terrain),
          name == "height" ? std::optional<double>(terrain->sea_level) : std::nullopt};
}

std::vector<LayerName> map_layers(const Legend& legend) {
  std::vector<LayerName> layers{{"map", LayerType::kMap}};
  if (legend.kit) {
    layers.push_back({"scene", LayerType::kScene});
  }
  std::set<std::string> masks;
  for (const Legend::Entry& entry : legend.entries) {
    masks.insert(entry.name);
    masks.insert(entry.tags.begin(), entry.tags.end());
  }
  for (const std::string& name : legend.tiling ? std::set<std::string>() : masks) {
    layers.push_back({name, LayerType::kMask});
  }
  return layers;
}

void save_layer(const Raster& values, const Path& path, const Control& control) {
  const auto [least, most] = range_of(values);
  const float black = std::min(least, 0.0F);
  const float span = std::max(most, 1.0F) - black;
  RasterOf<std::uint16_t> levels(values.width, values.height);
  std::ranges::transform(values.values, levels.values.begin(), [&](float value) {
    return static_cast<std::uint16_t>(std::lround((value - black) / span * UINT16_MAX));
  });
  write_file(path, control, [&](AtomicFile& file) { write_png(levels, file); });
}

void offer_map(const std::shared_ptr<const TileMap>& map, Made& made) {
  made.maps = {{"", map}};
  made.layer = [map](std::string_view name) {
    if (name == "scene" && map->legend->kit) {
      return Layer{.type = LayerType::kScene, .scene = scene_of(*map)};
    }
    return name == "map" ? Layer{.type = LayerType::kMap, .map = *map} : mask_of(*map, name);
  };
  made.print = [map] {
    const auto width = static_cast<std::size_t>(map->size.width);
    return print_of(width, map->cells.size() / width,
                    [&](std::size_t x, std::size_t y) { return map->cells[y * width + x]; });
  };
}

}  // namespace holm
