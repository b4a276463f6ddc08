#include "verbs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "runner.hpp"

namespace holm::cli {
namespace {

/// A recipe of one step.
Verb verb_of(const Step& step) {
  const auto demands = std::make_shared<DemandParams>();
  Verb verb{
      step, [step, demands](const Common& common) {
        const auto flag = [](std::string_view key, std::string_view /*text*/) {
          return "--" + std::string(key);
        };
        const auto pipeline =
            std::make_shared<const Pipeline>(Configured{step, common, demands_of(*demands, flag)});
        const bool named = !common.inputs.empty() && step.name != "island";
        return run_pipeline(pipeline, named ? Path(common.inputs.front()) : step.name, common);
      }};
  verb.params = joined({step.params, describe_flags(*demands)});
  return verb;
}

}  // namespace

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

Params describe_flags(DemandParams& params) {
  return joined({describe(params)}, names("vary", "difficulty"));
}

std::vector<Verb> all_verbs() {
  std::vector<Verb> verbs;
  std::ranges::transform(generator_steps(), std::back_inserter(verbs), verb_of);
  verbs.insert(verbs.end(), {check_verb(), run_verb(), survey_verb(), merge_verb(), query_verb(),
                             player_verb(), workbench_verb()});
  return verbs;
}

}  // namespace holm::cli
