#include "holm/tileset.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "tileset/catalogue.hpp"
#include "tileset/evidence.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

bool has_up_or_down(const Tileset& tileset) {
  const auto in_module = [](const Module& module) {
    return !module.sockets[index_of(Side::kUp)].empty() ||
           !module.sockets[index_of(Side::kDown)].empty();
  };
  const auto in_rule = [](const PairRule& rule) { return rule.side && !is_level(*rule.side); };
  return std::ranges::any_of(tileset.modules, in_module) ||
         std::ranges::any_of(tileset.rules, in_rule);
}

std::vector<std::string> sockets_by_direction(const Catalogue::Entry& entry,
                                              std::span<const Side> sides) {
  std::vector<std::string> sockets;
  for (const Side side : sides) {
    sockets.push_back(entry.sockets[index_of(side)]);
  }
  return std::ranges::all_of(sockets, &std::string::empty) ? std::vector<std::string>() : sockets;
}

Legend legend_of(const Catalogue& catalogue, std::span<const Side> sides) {
  Legend legend;
  legend.lattice = catalogue.lattice;
  legend.atlas.width = catalogue.tiles.front().image.width;
  legend.atlas.height = catalogue.tiles.front().image.height;
  for (const Catalogue::Entry& entry : catalogue.tiles) {
    legend.entries.push_back({entry.module->name, number_of(entry.orientation, catalogue.lattice),
                              entry.module->tags, sockets_by_direction(entry, sides)});
    legend.atlas.pixels.insert(legend.atlas.pixels.end(), entry.image.pixels.begin(),
                               entry.image.pixels.end());
  }
  return legend;
}

Evidence evidence_of(const Catalogue& catalogue, const TilesetParams& params) {
  Evidence evidence;
  for (const Catalogue::Entry& entry : catalogue.tiles) {
    evidence.tiles.push_back({entry.module->fit, entry.module->origin});
  }
  evidence.edge_tolerance = params.edge_tolerance.value_or(kDefaultEdgeTolerance);
  evidence.edge_samples = static_cast<std::size_t>(params.edge_samples.value_or(0));
  return evidence;
}

}  // namespace

Params describe(TilesetParams& params) {
  static const std::string tolerance_help = fmt::format(
      "How far a colour channel may differ between edge pixels that fit. Without it, the tile "
      "set's value or {}.",
      kDefaultEdgeTolerance);
  return {
      {"subset", &params.subset, "Use only the tiles of this subset of the tile set."},
      {"grid-seed", &params.grid_seed, "Picks the cells of an irregular grid."},
      {"turn", &params.turn, "Use the turns of the tiles that allow it."},
      {"mirror", &params.mirror, "Use the mirror images of the tiles that allow it."},
      {"edge-tolerance", &params.edge_tolerance, tolerance_help, "", 0, 255},
      {"edge-samples", &params.edge_samples,
       "Compare edges at this many points, which suits textured art; 0 is every pixel. Without it, "
       "the tile set's value or 0.",
       "", 0, 4096},
  };
}

TileModel compile_tileset(const Tileset& tileset, const TilesetParams& params) {
  check_params(params);
  const bool stacks = has_up_or_down(tileset);
  if (params.grid == GridKind::kCube && !stacks) {
    at_place(tileset.origin, [] {
      fail("no socket or rule says what fits up or down, so these tiles cannot fill a cube grid.");
    });
  }
  const Catalogue catalogue(tileset, params);
  const bool cube = stacks && params.grid != GridKind::kSquare;
  Pairs pairs(catalogue.size(), cube, tileset.lattice);
  allow_by_sockets(catalogue, params, pairs);
  Evidence evidence = evidence_of(catalogue, params);
  evidence.rulings =
      rulings_of(tileset.rules, names_of(tileset), catalogue.modules, tileset.lattice);
  evidence.turned = turned_tiles(catalogue.modules, catalogue.size(), tileset.lattice);
  apply_rulings(evidence, pairs);

  TileModel model;
  model.stacked = cube;
  model.evidence = std::make_shared<const Evidence>(std::move(evidence));
  model.legend = std::make_shared<const Legend>(legend_of(catalogue, pairs.sides()));
  pairs.close_missing_sides(*model.legend);
  model.rules = {catalogue.weights, pairs.relations()};
  model.patterns.resize(catalogue.size());
  std::iota(model.patterns.begin(), model.patterns.end(), 0);
  return at_place(tileset.origin, [&] { return laid_on_surface(std::move(model), params); });
}

}  // namespace holm
