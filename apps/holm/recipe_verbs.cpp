#include <fmt/format.h>

#include <iostream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "holm/recipe.hpp"
#include "recipe/outputs.hpp"
#include "recipe/sample_list.hpp"
#include "runner.hpp"
#include "signals.hpp"
#include "survey/survey.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace holm::cli {
namespace {

struct Fields {
  std::vector<std::string> settings;
  DemandParams demands;
  std::string player;
  std::string seeds = "1..1000";
  std::string shard;
  double max_failures = 0;
};

Params describe_recipe(Fields& fields) {
  return joined({{{"set", &fields.settings,
                   "STEP.KEY=VALUE, in place of what the recipe has. Repeat it for a list; no "
                   "value gives the default."}},
                 describe_flags(fields.demands)});
}

/// An aim on the command line takes the place of the recipe's, and a requirement adds to its own.
RecipeText recipe_of(const Fields& fields, const Common& common) {
  RecipeText text = read_recipe(common.inputs.front(), fields.settings);
  DemandParams demands = fields.demands;
  if (!fields.player.empty()) {
    demands.aim.push_back(
        fmt::format("difficulty={:.3f}", load_player(fields.player).next_difficulty()));
  }
  for (const Param& param : describe(demands)) {
    if (!common.given.contains(param.name) && (param.name != "aim" || demands.aim.empty())) {
      continue;
    }
    std::erase_if(text.settings, [&](const Setting& one) {
      return one.key == param.name && one.key != "require";
    });
    const auto* const list = std::get_if<std::vector<std::string>*>(&param.field);
    for (const std::string& value : list != nullptr ? **list : std::vector{value_of(param)}) {
      text.settings.push_back(
          {std::string(param.name), value,
           common.given.contains(param.name) ? fmt::format("--{}", param.name) : "--player"});
    }
  }
  return text;
}

bool run_list(const Common& common) {
  if (common.outputs.size() > 1) {
    fail("With a samples.xml, holm run takes one -o, the folder for its files.");
  }
  for (const std::string_view flag :
       names("set", "require", "tries", "aim", "candidates", "player")) {
    if (common.given.contains(flag)) {
      fail("--{} goes with a .toml recipe, and not with a samples.xml.", flag);
    }
  }
  std::optional<Path> folder;
  if (!common.outputs.empty() || !common.json) {
    folder = common.outputs.empty() ? "output" : common.outputs.front();
  }
  std::vector<Job> jobs = read_sample_list(common.inputs.front(), folder, common.seed);
  if (std::error_code error;
      folder && !std::filesystem::create_directories(*folder, error) && error) {
    fail("{}: the folder cannot be made: {}.", folder->string(), error.message());
  }
  return run_jobs(std::move(jobs), common);
}

bool run_recipe(const Fields& fields, Common common) {
  const Path path = common.inputs.front();
  if (extension_of(path) == ".xml") {
    return run_list(common);
  }
  if (extension_of(path) != ".toml") {
    fail(
        "{}: holm run takes a .toml recipe or the reference solver's samples.xml. For a tile set, "
        "use holm tiles.",
        path.string());
  }
  RecipeText text = recipe_of(fields, common);
  if (text.seed && common.given.insert("seed").second) {
    common.seed = *text.seed;
  }
  for (const StepText& step : text.steps) {
    if (const auto shard = std::ranges::find(step.settings, "shard", &Setting::key);
        shard != step.settings.end() && !common.given.contains("seed")) {
      fail("{}: a shard needs --seed, so that the parts are of one forest.", shard->place);
    }
  }
  return run_pipeline(std::make_shared<const Pipeline>(std::move(text)), path, common,
                      fields.player);
}

/// The database and the page, either of which may be empty.
std::array<Path, 2> survey_files(const Fields& fields, const Common& common,
                                 const Pipeline& pipeline) {
  const std::string stem = Path(common.inputs.front()).stem().string() +
                           (fields.shard.empty() ? "" : "-" + replaced(fields.shard, "/", "-of-"));
  std::array<Path, 2> files;
  for (const Path path : common.outputs.empty() && !common.json
                             ? std::vector{stem + ".db", stem + ".html"}
                             : common.outputs) {
    check_extension(path, names(".db", ".sqlite", ".html"));
    check_writable(path);
    check_not_input(path, pipeline.files());
    if (!std::exchange(files[extension_of(path) == ".html" ? 1 : 0], path).empty()) {
      fail("{}: a survey writes one database and one page.", path.string());
    }
  }
  return files;
}

/// Handing each seed's memory back to the system would stall the other threads.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 256 << 20);  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);   // NOLINT(concurrency-mt-unsafe)
#endif
}

bool run_survey(const Fields& fields, const Common& common) {
  if (common.given.contains("seed") || common.count) {
    fail("holm survey takes --seeds FIRST..LAST, in place of --seed and --count.");
  }
  keep_freed_memory();
  const Seeds seeds = parse_seeds(fields.seeds, fields.shard);
  const RecipeText text = recipe_of(fields, common);
  const Pipeline pipeline(text);
  (void)pipeline.check({});
  const auto [database, page] = survey_files(fields, common, pipeline);
  SurveyStore store(database, identity_of(text, pipeline));
  Console console;
  const Control control{&catch_signals(),
                        [&, before = 0.0](double share) mutable {
                          console.advance(share - std::exchange(before, share));
                        },
                        common.threads};
  const std::uint64_t made = survey(pipeline, seeds, common.verify, store, control);
  if (control.cancelled()) {
    return false;
  }
  const std::size_t count = store.seeds(seeds).size();
  const std::int64_t failed = store.failures(seeds);
  const double rate =
      static_cast<double>(failed) / static_cast<double>(std::max<std::size_t>(count, 1));
  if (!page.empty()) {
    const std::string html = survey_page(pipeline, seeds, store, control);
    write_file(page, control, [&](AtomicFile& file) { file.write(html); });
  }
  if (common.json) {
    console.print(fmt::format(R"({{"seeds":{},"made":{},"failed":{},"failure_rate":{}}})", count,
                              made, failed, rate));
  }
  console.say(fmt::format(
      "{} of {} failed ({:.3g}%){}.{}", failed, counted(count, "seed"), 100 * rate,
      rate > fields.max_failures ? fmt::format(", and --max-failures is {}", fields.max_failures)
                                 : "",
      made < count
          ? fmt::format(" {} had {} of the runs already{}.", database.string(), count - made,
                        common.verify ? ", which --verify has not checked now" : "")
          : ""));
  for (const Path& path : {database, page}) {
    if (!path.empty() && !control.cancelled()) {
      console.say("Wrote " + path.string());
    }
  }
  return rate <= fields.max_failures;
}

}  // namespace

Verb run_verb() {
  const auto fields = std::make_shared<Fields>();
  return {{"run", "Make a recipe of several steps, or every entry of the reference solver's list.",
           "RECIPE",
           "A .toml recipe; or a samples.xml, with the folders samples and tilesets beside it.",
           Inputs::kOne,
           "FILE for the last step that has its format, STEP=FILE or STEP.PART=FILE; repeat it for "
           "more. {seed} stands for the seed. For a samples.xml, the folder; without it, output.",
           joined({describe_recipe(*fields),
                   {{"player", &fields->player,
                     "A file of holm player: aim at the difficulty that suits them next."}}})},
          with(fields, run_recipe)};
}

Verb survey_verb() {
  const auto fields = std::make_shared<Fields>();
  const Params own{
      {"seeds", &fields->seeds, "FIRST..LAST, both included."},
      {"shard", &fields->shard, "I/N: make only part I of N of those, for holm merge."},
      {"max-failures", &fields->max_failures,
       "The share of seeds that may fail before the exit status is 1.", "", 0, 1}};
  return {{"survey", "Make many seeds of a recipe, and report on them.", "RECIPE",
           "A .toml recipe.", Inputs::kOne,
           "A .db for the runs, which is resumed if it is there, or a .html report; repeat it for "
           "both.",
           joined({own, describe_recipe(*fields)})},
          with(fields, run_survey)};
}

}  // namespace holm::cli
