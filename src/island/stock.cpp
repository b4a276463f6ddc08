#include "island/stock.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "mesh/geometry.hpp"
#include "tileset/sides.hpp"

namespace holm::island {
namespace {

using Level = Kit::Level;

const Kit* checked_kit(const TileModel& model) {
  if (!model.legend->kit || !model.cube() || model.legend->tiling) {
    fail("An island needs a kit of meshes on a cube grid.");
  }
  return model.legend->kit.get();
}

std::vector<Passage> passages_of(const Kit& kit) {
  std::vector<Passage> passages;
  for (const Kit::Part& part : kit.tiles) {
    const Kit::Module& module = kit.modules[part.module];
    Passage& passage = passages.emplace_back(Passage{{}, part.exits});
    for (const WalkArea& area : module.areas) {
      passage.areas.push_back({area.landing && part.leads, part.offset[1] - area.lowest});
    }
  }
  return passages;
}

bool has_level(const Kit::Part& part, Level level) {
  return std::ranges::count(part.levels, level) > 0;
}

bool is_flat_ground(const Kit& kit, Tile tile) {
  const Kit::Part& part = kit.tiles[tile];
  const Kit::Module& module = kit.module_of(tile);
  return std::ranges::count(part.levels, Level::kWithin) == 4 && module.cells.size() == 1 &&
         module.areas.size() == 1 && bounds_of(module.mesh->triangles).extent().y < kit.cell.y / 10;
}

}  // namespace

Stock::Stock(TileModel kit_model)
    : model(std::move(kit_model)),
      kit(checked_kit(model)),
      rules(model.rules),
      passages(std::make_shared<const std::vector<Passage>>(passages_of(*kit))) {
  std::set<std::string> names;
  for (const Theme& theme : kit->themes) {
    names.insert(theme.name);
  }
  for (const Kit::Module& module : kit->modules) {
    names.insert(module.theme);
    has_water = has_water || module.wet;
    plots_are_tagged = plots_are_tagged || module.has_tag("plot");
  }
  names.erase("");
  themes.assign(names.begin(), names.end());

  bool has_shore = false;
  bool has_sea = false;
  for (Tile tile = 0; tile < kit->tiles.size(); ++tile) {
    const Kit::Part& part = kit->tiles[tile];
    const Kit::Module& module = kit->module_of(tile);
    const bool land = has_level(part, Level::kWithin) || has_level(part, Level::kAbove);
    if (plots_are_tagged
            ? module.has_tag("plot") && !module.areas.empty() && module.cells.size() == 1
            : is_flat_ground(*kit, tile)) {
      plots.push_back(tile);
    }
    has_sea = has_sea || (may_lie(tile, true) && !land);
    has_shore = has_shore || (may_lie(tile, true) && land && has_level(part, Level::kBelow));
    has_cliffs = has_cliffs || (has_level(part, Level::kAbove) && has_level(part, Level::kWithin));
    for (const WalkArea& area : module.areas) {
      has_stairs = has_stairs || area.lowest < area.highest;
      has_landings = has_landings || (area.landing && may_lie(tile, true));
    }
  }

  std::vector<std::string_view> lacks;
  const auto need = [&](bool has, std::string_view what) {
    if (!has) {
      lacks.push_back(what);
    }
  };
  need(!plots.empty(),
       "a plot for a house (one cell of flat ground that can be walked on, by --slope and "
       "--radius, with no water under it)");
  need(has_sea,
       "open sea (a cell with only a surface whose material's name starts with \"water\")");
  need(has_shore,
       "a shore (a module with land at some corners and sea or air at others, whose bottom face "
       "has no outline)");
  if (!lacks.empty()) {
    fail("This kit cannot make an island. It lacks {}.", fmt::join(lacks, "; and "));
  }
}

bool Stock::may_lie(Tile tile, bool lowest) const {
  const Kit::Part& part = kit->tiles[tile];
  const Kit::Module& module = kit->module_of(tile);
  if (module.wet) {
    return lowest == (part.offset[1] == 0);
  }
  // Where the kit has a sea, nothing else may leave a corner of the lowest layer open.
  const std::uint32_t bottom = part.sockets[index_of(Side::kDown)];
  return !lowest || (bottom <= Kit::kSolid && !(has_water && has_level(part, Level::kBelow)));
}

}  // namespace holm::island
