#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"
#include "recipe/makers.hpp"
#include "recipe/step.hpp"

namespace holm {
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

std::shared_ptr<const Maker> prepare_terrain(const Fields& fields, const Call& /*call*/,
                                             const Sources& sources) {
  if (fields.heightmap.empty() && !fields.heightmap_range.empty()) {
    fail("--heightmap-range goes with --heightmap.");
  }
  TerrainParams params = fields.terrain;
  Heightmap map = sources.heights(fields.heightmap, fields.heightmap_range, params.size);
  params.sea_level = params.sea_level || params.land ? params.sea_level : map.sea_level;
  params.extent = params.extent ? params.extent : map.extent;
  TerrainOutputParams output = fields.terrain_output;
  output.picture_width = fields.output.picture_width;
  return terrain_maker(params, {sources.mask(fields.mask), std::move(map.heights)}, output);
}

/// A layer is read as a picture is: dark is wall, light is floor, and grey is free.
CavePaint paint_of(const Fields& fields, const Sources& sources) {
  const Size size = squared(fields.cave.size);
  if (!sources.is_layer(fields.paint)) {
    return fields.paint.empty()
               ? CavePaint()
               : sources.file("paint" + to_string(size), fields.paint,
                              [&](const Path& path) { return load_cave_paint(path, size); });
  }
  Layer layer = *sources.layer(fields.paint, LayerType::kNumbers);
  if (sources.is_rehearsal()) {
    return {};
  }
  if (size.width != 0) {
    layer = resample(layer, static_cast<std::size_t>(size.width),
                     static_cast<std::size_t>(size.depth != 0 ? size.depth : size.height));
  }
  // Cubes have the same in every layer between the rock under and over them.
  const auto stacked = [&](const BitGrid& flat) {
    BitGrid all(flat.width(), flat.rows(),
                size.depth != 0 ? static_cast<std::size_t>(size.height) : 1);
    const std::size_t lid = all.layers() > 1 ? 1 : 0;
    for (std::size_t storey = lid; storey + lid < all.layers(); ++storey) {
      std::ranges::copy(flat.words(), all.words().subspan(storey * flat.words().size()).begin());
    }
    return all;
  };
  return {stacked(above(invert(layer).values, 0.75F)), stacked(above(layer.values, 0.75F))};
}

std::shared_ptr<const Maker> prepare_cave(const Fields& fields, const Call& /*call*/,
                                          const Sources& sources) {
  return cave_maker(CaveGenerator(fields.cave, paint_of(fields, sources)), fields.output);
}

std::shared_ptr<const Maker> prepare_life(const Fields& fields, const Call& call,
                                          const Sources& sources) {
  if (call.inputs.empty()) {
    return life_maker(std::nullopt, fields.life);
  }
  const std::string& input = call.inputs.front();
  if (sources.is_layer(input)) {
    BitGrid cells = sources.mask(input);
    Pattern pattern{cells.cells() > 0 ? Plane(std::move(cells)) : Plane(), {}, {}};
    set_rule(pattern, "B3/S23");
    return life_maker(pattern, fields.life);
  }
  const bool any_rule = !fields.life.rule.empty();
  return life_maker(sources.file(any_rule ? "cells" : "pattern", input,
                                 [&](const Path& path) { return load_pattern(path, any_rule); }),
                    fields.life);
}

}  // namespace

std::vector<Step> land_steps() {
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
      {{"terrain", "Make a heightmap with coasts, mountains, rivers and lakes.", "", "",
        Inputs::kNone,
        "A file to write; repeat it for more: .png (a shaded map), .r16, .raw, .exr, .glb, .json "
        "or "
        ".gif; or LAYER=FILE with "
        "height, water, slope, moisture, normals, surface, sand, grass, rock, snow, colour or "
        "view. "
        "{seed} stands for the seed.",
        joined({describe(fields->terrain), start, describe(fields->terrain_output), picture})},
       with(fields, prepare_terrain)},
      {{"cave", "Make a cave with a cellular automaton.", "", "", Inputs::kNone,
        "A file to write; repeat it for more: .png, .txt, .csv, .json, .glb, .gif or "
        "mask=FILE.png. "
        "{seed} stands for the seed.",
        joined({describe(fields->cave), paint, picture})},
       with(fields, prepare_cave)},
      {{"life", "Run Life or another cellular automaton.", "PATTERN",
        "A .rle or .cells file. Without it, a random soup.", Inputs::kOneOrNone,
        "A file to write; repeat it for more: .rle, .cells, .png or .gif.", describe(fields->life)},
       with(fields, prepare_life)},
  };
}

}  // namespace holm
