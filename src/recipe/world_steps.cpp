// The operations that put results together on a terrain.

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/terrain_files.hpp"
#include "recipe/layers.hpp"
#include "recipe/operation.hpp"
#include "recipe/step.hpp"

namespace holm {
namespace {

struct Fields {
  std::string terrain;
  std::string avoid;
  SiteParams site;
  std::string scene;
  std::string on;
  double scale = 1;
  double lift = 0;
  std::vector<std::string> add;
  OutputParams output;
};

std::shared_ptr<const Maker> site_maker(const Fields& fields, const Call& /*call*/,
                                        const Sources& sources) {
  const SiteParams& params = fields.site;
  if (params.size.size() > 2 || (params.at.size() | 2U) != 2 ||
      (params.altitude.size() | 2U) != 2) {
    fail("size takes one number or two, and at and altitude take two.");
  }
  check_range(params.altitude);
  const auto land = sources.layer(needed(fields.terrain, "terrain"), LayerType::kTerrain);
  const auto avoid = sources.layer(fields.avoid, LayerType::kMask);
  std::vector<LayerName> layers{{"area", LayerType::kMask}, {"site", LayerType::kSite}};
  std::ranges::copy(terrain_layers(), std::back_inserter(layers));
  TerrainOutputParams output;
  output.picture_width = fields.output.picture_width;
  return operation(terrain_parts(), layers, [land, avoid, params, output](std::uint64_t seed) {
    const auto site =
        std::make_shared<const Site>(flatten_site(*land->terrain, params, avoid.get(), seed));
    const std::shared_ptr<const Terrain> terrain(site, &site->terrain);
    Made made;
    made.report.set(terrain->status, terrain->explanation, terrain->metrics, hash(*terrain));
    made.layer = [site, terrain](std::string_view name) {
      if (name == "area") {
        return mask_layer(site->area, extent_of(*terrain));
      }
      return name == "site"
                 ? Layer{.type = LayerType::kSite, .terrain = terrain, .middle = site->middle}
                 : layer_of(terrain, name);
    };
    made.write = [terrain, output](const Output& file, const Control& control) {
      save(*terrain, file.path, file.part, output, control);
      return true;
    };
    return made;
  });
}

std::shared_ptr<const Maker> place_maker(const Fields& fields, const Call& /*call*/,
                                         const Sources& sources) {
  const auto thing = sources.layer(needed(fields.scene, "scene"), LayerType::kScene);
  const auto site = sources.layer(needed(fields.on, "on"), LayerType::kSite);
  const auto scale = static_cast<float>(fields.scale);
  const Vec3 middle{site->middle.x, site->middle.y + static_cast<float>(fields.lift),
                    site->middle.z};
  return operation(
      {{"scene", {".png", ".glb"}}},
      {{"scene", LayerType::kScene}, {"footprint", LayerType::kMask}},
      [thing, site, scale, middle, output = fields.output](std::uint64_t /*seed*/) {
        const auto scene = std::make_shared<const Scene>(placed_at(thing->scene, middle, scale));
        const BitGrid footprint = footprint_of(*scene, *site->terrain);
        const double spacing = site->terrain->spacing;
        Made made;
        made.report.set(Status::kSolved, "",
                        {{"area", static_cast<double>(footprint.count()) * spacing * spacing}},
                        hash_of(std::array{middle.x, middle.y, middle.z, scale}, hash(footprint)));
        made.layer = [scene, footprint, site](std::string_view name) {
          return name == "scene" ? Layer{.type = LayerType::kScene, .scene = *scene}
                                 : mask_layer(footprint, extent_of(*site->terrain));
        };
        made.write = [scene, output](const Output& file, const Control& control) {
          save(*scene, file.path, output, control);
          return true;
        };
        return made;
      });
}

std::shared_ptr<const Maker> scene_maker(const Fields& fields, const Call& /*call*/,
                                         const Sources& sources) {
  const auto land = sources.layer(fields.terrain, LayerType::kTerrain);
  if (!land && fields.add.empty()) {
    fail("it needs a terrain, or scenes to add.");
  }
  std::vector<std::shared_ptr<const Layer>> things(fields.add.size());
  std::ranges::transform(fields.add, things.begin(), [&](const std::string& name) {
    return sources.layer(needed(name, "add"), LayerType::kScene);
  });
  const auto together = [things] {
    Scene scene;
    std::ranges::for_each(things, [&](const auto& thing) { add_scene(scene, thing->scene); });
    return scene;
  };
  std::vector<LayerName> layers{{"scene", LayerType::kScene}};
  if (land) {
    layers.push_back({"terrain", LayerType::kTerrain});
  }
  return operation(
      {{"scene", {".png", ".glb"}}}, layers,
      [land, together,
       listed = hash_of(fmt::format("{} {}", fields.terrain, fmt::join(fields.add, " "))),
       output = fields.output](std::uint64_t /*seed*/) {
        Made made;
        made.report.set(Status::kSolved, "", {}, listed);
        made.layer = [land, together](std::string_view name) {
          return name == "scene" ? Layer{.type = LayerType::kScene, .scene = together()} : *land;
        };
        made.write = [land, together, output](const Output& file, const Control& control) {
          if (land) {
            save_world(*land->terrain, together(), file.path, output, control);
          } else {
            save(together(), file.path, output, control);
          }
          return true;
        };
        return made;
      });
}

}  // namespace

std::vector<Step> world_steps() {
  const auto fields = std::make_shared<Fields>();
  const Params picture = joined({describe(fields->output)}, names("tile-pixels", "merge"));
  const Params terrain{{"terrain", &fields->terrain, "A terrain, or a site's."}};
  const Params avoid{{"avoid", &fields->avoid, "A mask of ground to leave as it is."}};
  const Params place{
      {"scene", &fields->scene, "A scene: a map from a kit, an island or a cave."},
      {"on", &fields->on, "A site."},
      {"scale", &fields->scale, "Metres for each of the scene's units.", "", 1e-4, 1e4},
      {"lift", &fields->lift, "How far its height 0 is above the ground.", "metres", -1e5, 1e5}};
  const Params add{{"add", &fields->add, "Scenes that have been placed, and forests."}};
  return {
      {{"site", "Find a dry place in a terrain, and flatten it.", "", "", Inputs::kNone, "",
        joined({terrain, describe(fields->site), avoid, picture})},
       with(fields, site_maker)},
      {{"place", "Stand a scene on the middle of a site.", "", "", Inputs::kNone, "",
        joined({place, picture})},
       with(fields, place_maker)},
      {{"scene", "A terrain and scenes as one GLB and one picture.", "", "", Inputs::kNone, "",
        joined({terrain, add, picture})},
       with(fields, scene_maker)},
  };
}

}  // namespace holm
