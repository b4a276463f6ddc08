#include "verbs.hpp"

#include <memory>

#include "base/fail.hpp"
#include "recipe/sample_list.hpp"

namespace holm::cli {
namespace {

constexpr std::string_view kMapOutputs =
    "A file to write; repeat it for more. The extension picks the format: .png, .csv, .json, .txt, "
    "or .gif for an animation of the solve. {seed} stands for the seed.";

/// A verb that loads one model, with parameters of type `Own`, and makes maps from it.
template <typename Own, typename Load>
Verb map_verb(Verb verb, Load load) {
  const auto fields = std::make_shared<std::pair<Own, Job>>();
  for (const Params& group :
       {describe(fields->first), describe(fields->second.map), describe(fields->second.picture)}) {
    verb.params.insert(verb.params.end(), group.begin(), group.end());
  }
  verb.make_jobs = [fields, load](const Common& common) {
    Job job = fields->second;
    job.generator =
        std::make_shared<const TileGenerator>(load(common.inputs, fields->first, job.inputs));
    job.first_seed = common.seed;
    job.outputs = common.outputs;
    if (job.outputs.empty() && !common.json) {
      // Through the absolute path, so that a folder named "tiles/" or "." has a name too.
      const Path input =
          (std::filesystem::absolute(common.inputs.front()) / "").lexically_normal().parent_path();
      job.outputs = {fmt::format("map={}-{{seed}}{}", input.stem().string(),
                                 extension_of(input) == ".txt" ? ".txt" : ".png")};
    }
    return std::vector{job};
  };
  return verb;
}

TileModel load_overlap(const std::vector<std::string>& inputs, const OverlapParams& params,
                       std::vector<Path>& files) {
  std::vector<Sample> samples;
  for (const std::string& input : inputs) {
    files.emplace_back(input);
    samples.push_back(load_sample(input));
  }
  return learn_patterns(samples, params);
}

TileModel load_tiles(const std::vector<std::string>& inputs, const TilesetParams& params,
                     std::vector<Path>& files) {
  return load_tileset(inputs.front(), params, &files);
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

Params describe(Common& common) {
  return {
      {"seed", &common.seed, "Picks the result. Without it, one is drawn and printed."},
      {"count", &common.count,
       "Make this many results, from consecutive seeds. Without it, one, or what a list asks for.",
       "", 1, 100'000'000},
      {"threads", &common.threads, "Make this many results at once; 0 is one for each core.", "", 0,
       1024},
      {"json", &common.json, "Print a line of JSON for each result on standard output."},
      {"verify", &common.verify,
       "Check each result with code that shares nothing with the solver."},
      {"overwrite-input", &common.overwrite_input, "Let an output replace an input file."},
  };
}

std::vector<Verb> all_verbs() {
  return {
      map_verb<OverlapParams>({"overlap",
                               "Make a map whose every small window occurs in a sample.",
                               "SAMPLE",
                               "PNG pictures, or .txt files with a character for each cell.",
                               true,
                               kMapOutputs,
                               {},
                               {}},
                              load_overlap),
      map_verb<TilesetParams>(
          {"tiles",
           "Make a map from a tile set.",
           "TILESET",
           "A .toml tile set, the reference solver's .xml, or a folder of PNG tiles.",
           false,
           kMapOutputs,
           {},
           {}},
          load_tiles),
      {"run",
       "Make every entry of the reference solver's list.",
       "LIST",
       "A samples.xml, with the folders samples and tilesets beside it.",
       false,
       "The folder for the files. Without it, output.",
       {},
       list_jobs},
  };
}

}  // namespace holm::cli
