#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"
#include "recipe/makers.hpp"
#include "recipe/outputs.hpp"
#include "recipe/sample_list.hpp"
#include "verb_tools.hpp"

namespace holm::cli {
namespace {

constexpr std::string_view kMapOutputs =
    "A file to write; repeat it for more. The extension picks the format: .png, .csv, .json, .txt, "
    ".glb for a kit, or .gif for an animation of the solve. {seed} stands for the seed.";

constexpr std::string_view kTilesetHelp =
    "A .toml tile set, the reference solver's .xml, a folder of PNG tiles, or a kit: a .glb, "
    ".gltf, "
    ".fbx or .obj, a folder of them, or their .toml.";

/// The fields of every verb's parameters.
struct Fields {
  OverlapParams overlap;
  LoadParams load;
  MapParams map;
  IslandParams island;
  OutputParams output;
};

std::vector<Job> overlap_jobs(const Fields& fields, const Common& common) {
  const std::vector<Path> files(common.inputs.begin(), common.inputs.end());
  std::vector<Sample> samples(files.size());
  std::ranges::transform(files, samples.begin(), load_sample);
  return one_job(common,
                 map_maker(learn_patterns(samples, fields.overlap), fields.map, fields.output),
                 files, files.front(), names(samples.front().text ? ".txt" : ".png"));
}

std::vector<Job> tiles_jobs(const Fields& fields, const Common& common) {
  LoadParams load = fields.load;
  if (fields.map.size.height != 0) {
    load.kit_grid = fields.map.size.depth != 0 ? GridKind::kCube : GridKind::kSquare;
  }
  std::vector<Path> files;
  TileModel model = load_tileset(common.inputs.front(), load, &files);
  const auto usual = names(".png", ".glb");
  const std::size_t formats = model.legend->kit ? 2 : 1;
  return one_job(common, map_maker(std::move(model), fields.map, fields.output), files,
                 common.inputs.front(), std::span(usual).first(formats));
}

std::vector<Job> island_jobs(const Fields& fields, const Common& common) {
  LoadParams load = fields.load;
  load.kit_grid = GridKind::kCube;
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
  const Params load = describe(fields->load);
  const Params map = describe(fields->map);
  const Params output = describe(fields->output);
  return {
      {"overlap", "Make a map whose every small window occurs in a sample.", "SAMPLE",
       "PNG pictures, or .txt files with a character for each cell.", Inputs::kOneOrMore,
       kMapOutputs,
       joined({describe(fields->overlap), map, output}, names("merge", "picture-width")),
       with(fields, overlap_jobs)},
      {"tiles", "Make a map from a tile set or a kit of meshes.", "TILESET", kTilesetHelp,
       Inputs::kOne, kMapOutputs, joined({map, load, output}), with(fields, tiles_jobs)},
      {"island", "Make an island with houses, beaches and a walk between them.", "KIT",
       "A kit of meshes. Without it, Holm's own.", Inputs::kOneOrNone,
       "A file to write; repeat it for more: .glb, .png, .json, map=FILE.csv or "
       "navigation=FILE.glb. {seed} stands for the seed.",
       joined({describe(fields->island), load, output},
              names("grid", "edge-tolerance", "edge-samples", "tile-pixels")),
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
