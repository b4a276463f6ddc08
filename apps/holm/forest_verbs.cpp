#include <iostream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "recipe/makers.hpp"
#include "verb_tools.hpp"

namespace holm::cli {
namespace {

struct Fields {
  std::string chunks = "-3,-3:2,2";
  /// For each of the recipe's `[forest]` parameters, what overrules it.
  std::vector<std::optional<double>> overrules;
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

std::vector<Job> forest_jobs(const Fields& fields, const Common& common) {
  const Path path = common.inputs.empty() ? "" : common.inputs.front();
  if (fields.output.eye.size() != 2 && !fields.output.eye.empty()) {
    fail("--eye takes two numbers, X,Z.");
  }
  LoadedForest loaded = load_forest(path);
  for (std::size_t index = 0; const Param& param : describe(loaded.recipe.params)) {
    if (const std::optional<double> value = fields.overrules[index++]) {
      assign(param, fmt::format("{}", *value));
    }
  }
  const Forest forest(std::move(loaded.recipe), {nullptr, {}, common.threads});
  return one_job(
      common,
      forest_maker({forest, 0, parse_chunks(fields.chunks, forest), {}, std::move(loaded.models)},
                   fields.output),
      loaded.files, path.empty() ? "forest" : path, names(".png", ".csv"));
}

std::vector<Job> scatter_jobs(const Fields& fields, const Common& common) {
  ScatterInputs inputs;
  std::vector<Path> files;
  if (!fields.mask.empty()) {
    inputs.mask = load_mask(files.emplace_back(fields.mask));
  }
  if (!fields.spacing_map.empty()) {
    inputs.spacing_map =
        load_heightmap(files.emplace_back(fields.spacing_map), std::array{0.0, 1.0}).heights;
  }
  if (!fields.fixed.empty()) {
    inputs.fixed = load_spots(files.emplace_back(fields.fixed));
  }
  return one_job(common,
                 scatter_maker(fields.scatter, std::move(inputs), fields.output.picture_width),
                 files, "scatter", names(".png", ".csv"));
}

/// Generates nothing, so it has no jobs.
std::vector<Job> print_query(const Common& common) {
  if (!common.outputs.empty() || common.json) {
    fail("holm query prints CSV on standard output, and takes neither -o nor --json.");
  }
  query(common.inputs.front(), common.inputs.back(), std::cout);
  if (!std::cout.flush()) {
    fail("The result could not be written.");
  }
  return {};
}

}  // namespace

std::vector<Verb> forest_verbs() {
  const auto fields = std::make_shared<Fields>();
  ForestParams example;
  Params overrules = describe(example);
  fields->overrules.resize(overrules.size());
  for (std::size_t index = 0; index < overrules.size(); ++index) {
    overrules[index].field = &fields->overrules[index];
  }
  const Params chunks{
      {"chunks", &fields->chunks, "X0,Z0:X1,Z1, both included; or all, in a world with bounds."}};
  const Params inputs{
      {"mask", &fields->mask, "A PNG, stretched over the area: points lie where it is white."},
      {"spacing-map", &fields->spacing_map, "A grey PNG, likewise, that varies the spacing."},
      {"fixed", &fields->fixed, "A CSV of points that stay, with the columns x and z."}};
  return {
      {"forest", "Make chunks of a layered forest.", "RECIPE",
       "A .toml. Without it, Holm's own. The options from --chunk to --map-extent overrule it.",
       Inputs::kOneOrNone,
       "A file to write; repeat it for more: .png (from above), .csv, .json, .db or .glb; "
       "view=FILE.png (from the ground), "
       "ground=FILE.png, or stats=FILE.txt or .csv. {seed} stands for the seed.",
       joined({chunks, overrules, describe(fields->output)}), with(fields, forest_jobs)},
      {"scatter", "Scatter points evenly, no nearer than a spacing.", "", "", Inputs::kNone,
       "A file to write; repeat it for more: .csv, .json or .png. {seed} stands for the seed.",
       joined({describe(fields->scatter), inputs, describe(fields->output)},
              names("eye", "bearing")),
       with(fields, scatter_jobs)},
      {"query",
       "Run SQL over a forest's recipe or result, and print CSV.",
       "FILE SQL",
       "A .db, a .toml recipe or default; and a query in quotes.",
       Inputs::kTwo,
       "",
       {},
       print_query},
  };
}

}  // namespace holm::cli
