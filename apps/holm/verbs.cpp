#include "verbs.hpp"

#include "base/fail.hpp"
#include "verb_tools.hpp"

namespace holm::cli {

Params joined(std::initializer_list<Params> groups, std::span<const std::string_view> without) {
  Params all;
  for (const Params& group : groups) {
    std::ranges::copy_if(group, std::back_inserter(all), [&](const Param& param) {
      return std::ranges::count(without, param.name) == 0;
    });
  }
  return all;
}

std::vector<Job> one_job(const Common& common, std::shared_ptr<const Maker> maker,
                         std::vector<Path> inputs, const Path& input,
                         std::span<const std::string_view> usual_extensions) {
  Job job{"", std::move(maker), common.seed, 1, common.outputs, std::move(inputs)};
  // Through the absolute path, so that a folder named "tiles/" or "." has a name too.
  const std::string stem =
      (std::filesystem::absolute(input) / "").lexically_normal().parent_path().stem().string();
  for (const std::string_view extension :
       common.outputs.empty() && !common.json ? usual_extensions : usual_extensions.first(0)) {
    job.outputs.push_back(
        fmt::format("{}={}-{{seed}}{}", job.maker->parts().front().name, stem, extension));
  }
  return {job};
}

Params describe(Common& common) {
  return {
      {"seed", &common.seed, "Picks the result. Without it, one is drawn and printed."},
      {"count", &common.count,
       "Make this many results, from consecutive seeds. Without it, one, or what a list asks for.",
       "", 1, 100'000'000},
      {"threads", &common.threads, "The threads to use; 0 is one for each core.", "", 0, 1024},
      {"json", &common.json, "Print a line of JSON for each result on standard output."},
      {"verify", &common.verify,
       "Check each result with code that shares nothing with the generator."},
      {"overwrite-input", &common.overwrite_input, "Let an output replace an input file."},
  };
}

std::vector<Verb> all_verbs() {
  std::vector<Verb> verbs = tile_verbs();
  std::ranges::move(land_verbs(), std::back_inserter(verbs));
  std::ranges::move(forest_verbs(), std::back_inserter(verbs));
  return verbs;
}

}  // namespace holm::cli
