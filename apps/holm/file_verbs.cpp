// The verbs that work on files and generate nothing.

#include <iostream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/forest_io.hpp"
#include "holm/recipe.hpp"
#include "recipe/outputs.hpp"
#include "signals.hpp"
#include "survey/survey.hpp"
#include "verbs.hpp"

namespace holm::cli {
namespace {

bool print_query(const Common& common) {
  if (!common.outputs.empty() || common.json) {
    fail("holm query prints CSV on standard output, and takes neither -o nor --json.");
  }
  query(common.inputs.front(), common.inputs.back(), std::cout);
  if (!std::cout.flush()) {
    fail("The result could not be written.");
  }
  return true;
}

bool merge_parts(const Common& common) {
  if (common.outputs.size() != 1) {
    fail("holm merge needs one -o, the file for the whole.");
  }
  const std::vector<Path> parts(common.inputs.begin(), common.inputs.end());
  const Path path = common.outputs.front();
  if (!common.overwrite_input) {
    check_not_input(path, parts);
  }
  const Control control{&catch_signals(), {}, common.threads};
  merge(parts, path, control);
  if (!control.cancelled()) {
    std::cerr << "Wrote " << path.string() << '\n';
  }
  return true;
}

struct PlayerFields {
  Player player;
  std::string outcome;
  std::optional<double> difficulty;
};

double outcome_of(const std::string& text) {
  const std::string word = lower(trim(text));
  if (word == "won" || word == "lost") {
    return word == "won" ? 1 : 0;
  }
  const std::optional<double> number = parse_number<double>(word);
  if (!number) {
    fail("--outcome: \"{}\" is not won, lost or a number from 0 to 1.", text);
  }
  return *number;
}

bool update_player(PlayerFields fields, const Common& common) {
  if (!common.outputs.empty() || (fields.difficulty && fields.outcome.empty())) {
    fail("holm player takes no -o, and --difficulty only with --outcome.");
  }
  const Path path = common.inputs.front();
  std::error_code error;
  const bool exists = std::filesystem::exists(path, error);
  Player player = exists ? load_player(path) : Player();
  bool changed = !exists || !fields.outcome.empty();
  const Params typed = describe(fields.player);
  for (std::size_t index = 0; const Param& param : describe(player)) {
    if (common.given.contains(param.name)) {
      assign(param, value_of(typed[index]));
      changed = true;
    }
    ++index;
  }
  if (!fields.outcome.empty()) {
    player.report(fields.difficulty.value_or(player.next_difficulty()), outcome_of(fields.outcome));
  }
  if (changed) {
    save(player, path);
  }
  std::cout
      << fmt::format(
             fmt::runtime(
                 common.json
                     ? R"({{"skill":{:.4f},"doubt":{:.4f},"levels":{},"next_difficulty":{:.4f}}})"
                     : "Skill {:.2f}, give or take {:.2f}. Levels played: {}. Next difficulty: "
                       "{:.2f}."),
             player.skill, player.doubt, player.levels, player.next_difficulty())
      << '\n';
  return true;
}

}  // namespace

Verb query_verb() {
  return {{"query",
           "Run SQL over a survey, or a forest's recipe or result, and print CSV.",
           "FILE SQL",
           "A .db, a forest's .toml or default; and a query in quotes.",
           Inputs::kTwo,
           "",
           {}},
          print_query};
}

Verb merge_verb() {
  return {{"merge",
           "Join the parts that --shard made.",
           "PART",
           "The .db files of a survey, or the .db or .csv files of a forest, in any order.",
           Inputs::kOneOrMore,
           "The file for the whole.",
           {}},
          merge_parts};
}

Verb player_verb() {
  const auto fields = std::make_shared<PlayerFields>();
  const Params own{
      {"outcome", &fields->outcome, "How the last level went: won, lost, or from 0 to 1."},
      {"difficulty", &fields->difficulty,
       "That level's metric. Without it, the difficulty that was asked for.", "", 0, 1}};
  return {{"player", "Estimate a player's skill, and say how hard their next level should be.",
           "FILE", "A .json, which is made if it is not there.", Inputs::kOne, "",
           joined({own, describe(fields->player)})},
          with(fields, update_player)};
}

}  // namespace holm::cli
