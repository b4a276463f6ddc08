#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/heightmaps.hpp"
#include "recipe/makers.hpp"
#include "verb_tools.hpp"

namespace holm::cli {
namespace {

struct Fields {
  TerrainParams terrain;
  TerrainOutputParams terrain_output;
  std::string mask;
  std::string heightmap;
  std::vector<double> heightmap_range;
  CaveParams cave;
  std::string paint;
  LifeParams life;
  OutputParams output;
};

std::vector<Job> terrain_jobs(const Fields& fields, const Common& common) {
  TerrainParams params = fields.terrain;
  TerrainStart start;
  std::vector<Path> files;
  if (!fields.mask.empty()) {
    start.mask = load_mask(files.emplace_back(fields.mask));
  }
  if (!fields.heightmap.empty()) {
    Heightmap map =
        load_heightmap(files.emplace_back(fields.heightmap), fields.heightmap_range, params.size);
    files.push_back(range_file_of(fields.heightmap));
    start.heights = std::move(map.heights);
    params.sea_level = params.sea_level || params.land ? params.sea_level : map.sea_level;
    params.extent = params.extent ? params.extent : map.extent;
  } else if (!fields.heightmap_range.empty()) {
    fail("--heightmap-range goes with --heightmap.");
  }
  TerrainOutputParams output = fields.terrain_output;
  output.picture_width = fields.output.picture_width;
  return one_job(common, terrain_maker(params, std::move(start), output), files, "terrain",
                 names(".png", ".r16"));
}

std::vector<Job> cave_jobs(const Fields& fields, const Common& common) {
  std::vector<Path> files;
  CavePaint paint = fields.paint.empty()
                        ? CavePaint()
                        : load_cave_paint(files.emplace_back(fields.paint), fields.cave.size);
  return one_job(common, cave_maker(CaveGenerator(fields.cave, std::move(paint)), fields.output),
                 files, "cave", names(".png", ".txt"));
}

std::vector<Job> life_jobs(const Fields& fields, const Common& common) {
  const std::vector<Path> files(common.inputs.begin(), common.inputs.end());
  const auto pattern = files.empty()
                           ? std::nullopt
                           : std::optional(load_pattern(files.front(), !fields.life.rule.empty()));
  return one_job(common, life_maker(pattern, fields.life), files,
                 files.empty() ? "life" : files.front(), names(".png", ".rle"));
}

}  // namespace

std::vector<Verb> land_verbs() {
  const auto fields = std::make_shared<Fields>();
  const Params picture = joined({describe(fields->output)}, names("tile-pixels", "merge"));
  const Params start{
      {"mask", &fields->mask, "A PNG of the coast: white is land, and black or clear is sea."},
      {"heightmap", &fields->heightmap, "A grey .png, .r16, .raw or .exr to start from."},
      {"heightmap-range", &fields->heightmap_range,
       "The heights of its black and white. Without it, those in its range file, or 0,600.",
       "metres", -1e5, 1e5}};
  const Params paint{{"paint", &fields->paint,
                      "Cells that stay fixed: a .png with black walls and white floor, or a .txt "
                      "with # and . among ?."}};
  return {
      {"terrain", "Make a heightmap with coasts, mountains, rivers and lakes.", "", "",
       Inputs::kNone,
       "A file to write; repeat it for more: .png (a shaded map), .r16, .raw, .exr, .glb, .json or "
       ".gif; or LAYER=FILE with "
       "height, water, slope, moisture, normals, surface, sand, grass, rock, snow, colour or view. "
       "{seed} stands for the seed.",
       joined({describe(fields->terrain), start, describe(fields->terrain_output), picture}),
       with(fields, terrain_jobs)},
      {"cave", "Make a cave with a cellular automaton.", "", "", Inputs::kNone,
       "A file to write; repeat it for more: .png, .txt, .csv, .json, .glb, .gif or mask=FILE.png. "
       "{seed} stands for the seed.",
       joined({describe(fields->cave), paint, picture}), with(fields, cave_jobs)},
      {"life", "Run Life or another cellular automaton.", "PATTERN",
       "A .rle or .cells file. Without it, a random soup.", Inputs::kOneOrNone,
       "A file to write; repeat it for more: .rle, .cells, .png or .gif.", describe(fields->life),
       with(fields, life_jobs)},
  };
}

}  // namespace holm::cli
