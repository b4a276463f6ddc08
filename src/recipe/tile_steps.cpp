#include "base/fail.hpp"
#include "base/text.hpp"
#include "recipe/design_flags.hpp"
#include "recipe/endless_maker.hpp"
#include "recipe/model_flags.hpp"

namespace holm {
namespace {

constexpr std::string_view kMapOutputs =
    "A file to write; repeat it for more. The extension picks the format: .png, .csv, .json, .txt, "
    ".glb for a kit, .tmx or .tmj for Tiled's tiles, .vox for voxels, or .gif for an animation of "
    "the solve. {seed} stands for the seed.";

constexpr std::string_view kTilesetHelp =
    "A .toml tile set, the reference solver's .xml, a folder of PNG tiles, or a kit: a .glb, "
    ".gltf, .fbx or .obj, a folder of them, or their .toml. Also Tiled maps, a Tiled tile set with "
    "a Wang set, a folder of .vox tiles, or a .vox scene of them.";

/// The fields of every verb's parameters.
struct Fields {
  ModelFlags model;
  MapParams map;
  EndlessParams endless;
  DesignFlags design;
  IslandParams island;
  OutputParams output;
};

std::shared_ptr<const Maker> endless_maker_for(TileModel model, const Fields& fields) {
  const Origin origin = origin_of(fields.endless);
  if (!fields.design.start.empty()) {
    fail("--start cannot go with --endless: a start has an end. Leave one out.");
  }
  return endless_maker(ruled_everywhere(std::move(model), fields.design.params), fields.map, origin,
                       fields.output);
}

std::shared_ptr<const Maker> map_maker_for(TileModel model, const Fields& fields,
                                           const Sources& sources) {
  return fields.endless == EndlessParams()
             ? maker_for(std::move(model), fields.map, fields.design, fields.output, sources)
             : endless_maker_for(std::move(model), fields);
}

std::shared_ptr<const Maker> prepare_overlap(const Fields& fields, const Call& call,
                                             const Sources& sources) {
  return map_maker_for(patterns_of(fields.model, call, sources), fields, sources);
}

std::shared_ptr<const Maker> prepare_tiles(const Fields& fields, const Call& call,
                                           const Sources& sources) {
  ModelFlags flags = fields.model;
  if (fields.map.size.height != 0) {
    flags.load.kit_grid = fields.map.size.depth != 0 ? GridKind::kCube : GridKind::kSquare;
  }
  return map_maker_for(tileset_of(flags, call, sources), fields, sources);
}

std::shared_ptr<const Maker> prepare_island(const Fields& fields, const Call& call,
                                            const Sources& sources) {
  ModelFlags flags = fields.model;
  flags.load.kit_grid = GridKind::kCube;
  flags.load.tileset.surface = SurfaceKind::kSquares;
  TileModel model = tileset_of(flags, call, sources);
  const auto compile = [&](const std::vector<Path>& /*files*/) {
    return at_place(call.inputs.empty() ? "" : call.inputs.front(),
                    [&] { return IslandGenerator(std::move(model)); });
  };
  return island_maker(sources.once(fmt::format("island {}", fmt::ptr(model.legend.get())), compile),
                      fields.island, fields.output);
}

}  // namespace

std::vector<Step> tile_steps() {
  const auto fields = std::make_shared<Fields>();
  const Params load = describe(fields->model.load);
  const Params map =
      joined({describe(fields->map), describe(fields->endless), describe(fields->design)});
  const Params output = describe(fields->output);
  const Params counter = describe_counters(fields->model);
  return {
      {{"overlap", "Make a map whose every small window occurs in a sample.", "SAMPLE",
        "PNG pictures, .txt files with a character for each cell, Tiled maps, or .vox files.",
        Inputs::kOneOrMore, kMapOutputs,
        joined({describe(fields->model.overlap), counter, map, output}, names("merge"))},
       with(fields, prepare_overlap)},
      {{"tiles", "Make a map from a tile set or a kit of meshes.", "TILESET", kTilesetHelp,
        Inputs::kOneOrMore, kMapOutputs, joined({map, load, counter, output})},
       with(fields, prepare_tiles)},
      {{"island", "Make an island with houses, beaches and a walk between them.", "KIT",
        "A kit of meshes. Without it, Holm's own.", Inputs::kOneOrNone,
        "A file to write; repeat it for more: .glb, .png, .json, map=FILE.csv or "
        "navigation=FILE.glb. {seed} stands for the seed.",
        joined({describe(fields->island), load, output},
               names("grid", "grid-seed", "layers", "edge-tolerance", "edge-samples", "tile-pixels",
                     "wang", "periodic-input"))},
       with(fields, prepare_island)},
  };
}

}  // namespace holm
