#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "recipe/forest_maps.hpp"
#include "recipe/makers.hpp"
#include "recipe/shard.hpp"
#include "recipe/step.hpp"

namespace holm {
namespace {

struct Fields {
  std::string chunks = "-3,-3:2,2";
  /// For each of the recipe's `[forest]` parameters, what overrules it.
  std::vector<std::optional<double>> overrules;
  std::string shard;
  ForestMaps maps;
  ForestOutputParams output;
  ScatterParams scatter;
  std::string mask;
  std::string spacing_map;
  std::string fixed;
};

ChunkRange parse_chunks(std::string_view text, const Forest& forest) {
  const ChunkRange bounds = forest.bounds();
  const double world = forest.recipe().params.world;
  if (lower(trim(text)) == "all") {
    if (world == 0) {
      fail("--chunks all needs a world with bounds, such as --world 6000.");
    }
    return bounds;
  }
  const std::vector<std::string_view> corners = split(text, ':');
  const auto corner = [&](std::string_view pair) {
    const std::vector<std::string_view> parts = split(pair, ',');
    const auto x = parse_number<std::int32_t>(parts.front());
    const auto z = parse_number<std::int32_t>(parts.back());
    if (!x || !z || parts.size() != 2 || corners.size() > 2) {
      fail("--chunks: \"{}\" is not X0,Z0:X1,Z1 in whole numbers, or one X,Z, or all.", text);
    }
    return ChunkKey{*x, *z};
  };
  const ChunkKey one = corner(corners.front());
  const ChunkKey other = corner(corners.back());
  const ChunkRange range{{std::min(one.x, other.x), std::min(one.z, other.z)},
                         {std::max(one.x, other.x), std::max(one.z, other.z)}};
  if (bounds.contains(range.first) && bounds.contains(range.last)) {
    return range;
  }
  if (text == Fields().chunks) {
    return bounds;
  }
  fail("--chunks {} reaches outside the world, whose chunks are {},{}:{},{}.{}", text,
       bounds.first.x, bounds.first.z, bounds.last.x, bounds.last.z,
       world > 0 ? " For one without bounds, pass --world 0." : "");
}

/// Some whole rows of the range.
ChunkRange rows_of(ChunkRange range, Shard shard) {
  const std::int64_t rows = range.rows();
  if (std::cmp_greater(shard.count, rows)) {
    fail("--shard: {} rows of chunks cannot make {} parts.", rows, shard.count);
  }
  const auto row = [&, top = range.first.z](std::uint64_t part) {
    return static_cast<std::int32_t>(top + rows * static_cast<std::int64_t>(part) /
                                               static_cast<std::int64_t>(shard.count));
  };
  return {{range.first.x, row(shard.index)}, {range.last.x, row(shard.index + 1) - 1}};
}

ChunkRange chunks_over(Ground ground, const Forest& forest) {
  const auto half = [&](double length) {
    const double chunks = std::ceil(length / 2 / forest.recipe().params.chunk - 1e-4);
    return static_cast<std::int32_t>(std::clamp<double>(chunks, 1, -forest.bounds().first.x));
  };
  return {{-half(ground.width), -half(ground.depth)},
          {half(ground.width) - 1, half(ground.depth) - 1}};
}

std::shared_ptr<const Maker> prepare_forest(const Fields& fields, const Call& call,
                                            const Sources& sources) {
  const Path path = call.inputs.empty() || call.inputs.front() == "default"
                        ? ""
                        : sources.path(call.inputs.front());
  if (fields.output.eye.size() != 2 && !fields.output.eye.empty()) {
    fail("--eye takes two numbers, X,Z.");
  }
  LoadedForest loaded = sources.once("forest\n" + path.string(), [&](std::vector<Path>& files) {
    LoadedForest read = load_forest(path);
    files.insert(files.end(), read.files.begin(), read.files.end());
    return read;
  });
  for (std::size_t index = 0; const Param& param : describe(loaded.recipe.params)) {
    if (const std::optional<double> value = fields.overrules[index++]) {
      assign(param, fmt::format("{}", *value));
    }
  }
  const std::optional<Ground> ground = add_maps(fields.maps, sources, loaded.recipe);
  const Forest forest(std::move(loaded.recipe), {nullptr, {}, call.threads});
  const ChunkRange range = ground && !call.given.contains("chunks")
                               ? chunks_over(*ground, forest)
                               : parse_chunks(fields.chunks, forest);
  if (!fields.shard.empty() && !call.given.contains("seed") && !sources.is_recipe()) {
    fail("--shard needs --seed, so that the parts are of one forest.");
  }
  return forest_maker(
      {forest, 0, rows_of(range, parse_shard(fields.shard)), {}, std::move(loaded.models)},
      fields.output);
}

std::shared_ptr<const Maker> prepare_scatter(const Fields& fields, const Call& call,
                                             const Sources& sources) {
  ScatterInputs inputs{sources.mask(fields.mask),
                       sources.is_layer(fields.spacing_map)
                           ? sources.shades(fields.spacing_map)
                           : sources.heights(fields.spacing_map, std::array{0.0, 1.0}).heights,
                       {}};
  if (sources.is_layer(fields.fixed)) {
    inputs.fixed = sources.layer(fields.fixed, LayerType::kPoints)->points;
  } else if (!fields.fixed.empty()) {
    inputs.fixed = sources.file("points", fields.fixed, load_spots);
  }
  ScatterParams params = fields.scatter;
  for (const auto& [name, type] : {std::pair(fields.spacing_map, LayerType::kNumbers),
                                   std::pair(fields.mask, LayerType::kMask)}) {
    if (const std::optional<Ground> ground =
            sources.is_layer(name) ? ground_of(*sources.layer(name, type)) : std::nullopt) {
      params.size =
          call.given.contains("size") ? params.size : std::vector{ground->width, ground->depth};
      params.origin = call.given.contains("origin")
                          ? params.origin
                          : std::vector{-params.size.front() / 2, -params.size.back() / 2};
    }
  }
  return scatter_maker(params, std::move(inputs), fields.output.picture_width);
}

}  // namespace

std::vector<Step> forest_steps() {
  const auto fields = std::make_shared<Fields>();
  ForestParams example;
  Params overrules = describe(example);
  fields->overrules.resize(overrules.size());
  for (std::size_t index = 0; index < overrules.size(); ++index) {
    overrules[index].field = &fields->overrules[index];
  }
  const Params chunks{
      {"chunks", &fields->chunks,
       "X0,Z0:X1,Z1, both included; or all, in a world with bounds. With --heightmap, those that "
       "it covers."},
      {"shard", &fields->shard, "I/N: make only part I of N of those chunks, for holm merge."}};
  const Params inputs{
      {"mask", &fields->mask, "A PNG, stretched over the area: points lie where it is white."},
      {"spacing-map", &fields->spacing_map, "A grey PNG, likewise, that varies the spacing."},
      {"fixed", &fields->fixed, "A CSV of points that stay, with the columns x and z."}};
  return {
      {{"forest", "Make chunks of a layered forest.", "RECIPE",
        "A .toml. Without it, Holm's own. The options from --chunk to --map-extent overrule it.",
        Inputs::kOneOrNone,
        "A file to write; repeat it for more: .png (from above), .csv, .json, .db or .glb; "
        "view=FILE.png (from the ground), "
        "ground=FILE.png, or stats=FILE.txt or .csv. {seed} stands for the seed.",
        joined({chunks, overrules, describe(fields->maps), describe(fields->output)})},
       with(fields, prepare_forest)},
      {{"scatter", "Scatter points evenly, no nearer than a spacing.", "", "", Inputs::kNone,
        "A file to write; repeat it for more: .csv, .json or .png. {seed} stands for the seed.",
        joined({describe(fields->scatter), inputs, describe(fields->output)},
               names("eye", "bearing"))},
       with(fields, prepare_scatter)},
  };
}

}  // namespace holm
