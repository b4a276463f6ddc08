#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "design_flags.hpp"
#include "formats/writers.hpp"
#include "model_flags.hpp"
#include "recipe/endless_maker.hpp"
#include "recipe/makers.hpp"
#include "recipe/outputs.hpp"
#include "recipe/sample_list.hpp"
#include "verb_tools.hpp"

namespace holm::cli {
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

/// What is written when no file is named.
std::vector<std::string_view> usual_extensions(const Legend& legend, const Path& input) {
  if (legend.tiled) {
    return {extension_of(input).ends_with('x') ? ".tmx" : ".tmj", ".png"};
  }
  if (map_extensions(legend).front() != ".png") {
    return {".json"};
  }
  if (legend.kit || legend.voxels) {
    return {".png", legend.kit ? ".glb" : ".vox"};
  }
  return {legend.kind == Legend::Kind::kCharacters ? ".txt" : ".png"};
}

std::shared_ptr<const Maker> endless_maker_for(TileModel model, const Fields& fields) {
  const Origin origin = origin_of(fields.endless);
  if (!fields.design.start.empty()) {
    fail("--start cannot go with --endless: a start has an end. Leave one out.");
  }
  return endless_maker(ruled_everywhere(std::move(model), fields.design.params), fields.map, origin,
                       fields.output);
}

std::vector<Job> map_jobs(TileModel model, std::vector<Path>& files, const Fields& fields,
                          const Common& common) {
  const auto usual = usual_extensions(*model.legend, common.inputs.front());
  const auto maker =
      fields.endless == EndlessParams()
          ? maker_for(std::move(model), fields.map, fields.design, fields.output, files)
          : endless_maker_for(std::move(model), fields);
  return one_job(common, maker, files, common.inputs.front(), usual);
}

std::vector<Job> overlap_jobs(const Fields& fields, const Common& common) {
  std::vector<Path> files;
  return map_jobs(patterns_of(fields.model, common, files), files, fields, common);
}

std::vector<Job> tiles_jobs(const Fields& fields, const Common& common) {
  ModelFlags flags = fields.model;
  if (fields.map.size.height != 0) {
    flags.load.kit_grid = fields.map.size.depth != 0 ? GridKind::kCube : GridKind::kSquare;
  }
  std::vector<Path> files;
  return map_jobs(tileset_of(flags, common, files), files, fields, common);
}

std::vector<Job> island_jobs(const Fields& fields, const Common& common) {
  LoadParams load = fields.model.load;
  load.kit_grid = GridKind::kCube;
  load.tileset.surface = SurfaceKind::kSquares;
  std::vector<Path> files;
  const std::string kit = common.inputs.empty() ? "" : common.inputs.front();
  TileModel model = kit.empty() ? load_own_kit(load) : load_tileset(kit, load, &files);
  if (kit.empty()) {
    model.notes.clear();
  }
  const auto maker =
      at_place(kit, [&] { return island_maker(std::move(model), fields.island, fields.output); });
  return one_job(common, maker, files, "island", names(".png", ".glb"));
}

std::vector<Job> list_jobs(const Common& common) {
  const Path list = common.inputs.front();
  if (extension_of(list) != ".xml") {
    fail("{}: holm run takes the reference solver's samples.xml. For a tile set, use holm tiles.",
         list.string());
  }
  if (common.outputs.size() > 1) {
    fail("holm run takes one -o, the folder for its files.");
  }
  std::optional<Path> folder;
  if (!common.outputs.empty() || !common.json) {
    folder = common.outputs.empty() ? "output" : common.outputs.front();
  }
  std::vector<Job> jobs = read_sample_list(list, folder, common.seed);
  if (std::error_code error;
      folder && !std::filesystem::create_directories(*folder, error) && error) {
    fail("{}: the folder cannot be made: {}.", folder->string(), error.message());
  }
  return jobs;
}

}  // namespace

std::vector<Verb> tile_verbs() {
  const auto fields = std::make_shared<Fields>();
  const Params load = describe(fields->model.load);
  const Params map =
      joined({describe(fields->map), describe(fields->endless), describe(fields->design)});
  const Params output = describe(fields->output);
  const Params counter = describe_counters(fields->model);
  return {
      {"overlap", "Make a map whose every small window occurs in a sample.", "SAMPLE",
       "PNG pictures, .txt files with a character for each cell, Tiled maps, or .vox files.",
       Inputs::kOneOrMore, kMapOutputs,
       joined({describe(fields->model.overlap), counter, map, output}, names("merge")),
       with(fields, overlap_jobs)},
      {"tiles", "Make a map from a tile set or a kit of meshes.", "TILESET", kTilesetHelp,
       Inputs::kOneOrMore, kMapOutputs, joined({map, load, counter, output}),
       with(fields, tiles_jobs)},
      {"island", "Make an island with houses, beaches and a walk between them.", "KIT",
       "A kit of meshes. Without it, Holm's own.", Inputs::kOneOrNone,
       "A file to write; repeat it for more: .glb, .png, .json, map=FILE.csv or "
       "navigation=FILE.glb. {seed} stands for the seed.",
       joined({describe(fields->island), load, output},
              names("grid", "grid-seed", "layers", "edge-tolerance", "edge-samples", "tile-pixels",
                    "wang", "periodic-input")),
       with(fields, island_jobs)},
      check_verb(),
      {"run",
       "Make every entry of the reference solver's list.",
       "LIST",
       "A samples.xml, with the folders samples and tilesets beside it.",
       Inputs::kOne,
       "The folder for the files. Without it, output.",
       {},
       list_jobs},
  };
}

}  // namespace holm::cli
