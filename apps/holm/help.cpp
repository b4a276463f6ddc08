#include "help.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "holm/forest_recipe.hpp"

namespace holm::cli {
namespace {

struct Row {
  std::string flag;
  std::string help;
};

Row row_of(const Param& param) {
  const std::string value = value_of(param);
  if (std::holds_alternative<bool*>(param.field)) {
    const bool on = value == "true";
    return {fmt::format("--{}{}", on ? "[no-]" : "", param.name),
            fmt::format("{}{}", param.help, on ? " On by default." : "")};
  }
  Row row{fmt::format("--{} {}", param.name, form_of(param)), std::string(param.help)};
  if (!param.unit.empty()) {
    row.help += fmt::format(" In {}.", param.unit);
  }
  if (!value.empty() && param.name != "seed") {
    row.help += fmt::format(" Default: {}.", value);
  }
  return row;
}

std::vector<Row> rows_of(const Params& params, std::vector<Row> rows = {}) {
  for (const Param& param : params) {
    rows.push_back(row_of(param));
  }
  return rows;
}

std::vector<Row> own_rows(const Verb& verb) {
  std::vector<Row> rows;
  if (!verb.output_help.empty()) {
    rows.push_back({"-o, --output PATH", std::string(verb.output_help)});
  }
  if (verb.inputs != Inputs::kNone) {
    rows.insert(rows.begin(), {std::string(verb.input_name), std::string(verb.input_help)});
  }
  return rows_of(verb.params, std::move(rows));
}

std::vector<Row> common_rows() {
  Common common;
  return rows_of(describe(common));
}

std::string usage_of(const Verb& verb) {
  if (verb.inputs == Inputs::kNone) {
    return fmt::format("holm {} [options]", verb.name);
  }
  const bool optional = verb.inputs == Inputs::kOneOrNone;
  return fmt::format("holm {} {}{}{}{} [options]", verb.name, optional ? "[" : "", verb.input_name,
                     optional ? "]" : "", verb.inputs == Inputs::kOneOrMore ? "..." : "");
}

std::string as_columns(std::span<const Row> rows) {
  constexpr std::size_t kIndent = 31;
  constexpr std::size_t kWidth = 100;
  std::string text;
  for (const Row& row : rows) {
    std::string line = fmt::format("  {:<{}}", row.flag, kIndent - 2);
    for (const std::string_view word : words(row.help)) {
      if (line.size() + 1 + word.size() > kWidth) {
        text += line + '\n';
        line.assign(kIndent, ' ');
      }
      line += fmt::format(" {}", word);
    }
    text += line + '\n';
  }
  return text;
}

std::string as_table(std::span<const Row> rows) {
  std::string text = "| Option | Meaning |\n|---|---|\n";
  for (const Row& row : rows) {
    text += fmt::format("| `{}` | {} |\n", fmt::join(split(row.flag, '|'), "\\|"), row.help);
  }
  return text;
}

std::string keys_table(const Params& params) {
  std::vector<Row> rows = rows_of(params);
  for (Row& row : rows) {
    row.flag = replaced(row.flag.substr(2), " ", " = ");
  }
  return as_table(rows);
}

std::string recipe_keys() {
  DemandParams demands;
  std::string text =
      "\n## Recipes\n\nA generator's keys are its options above, and `input`. Every step also "
      "takes `make`, `require` and `tries`. The whole recipe takes these:\n\n" +
      keys_table(describe(demands));
  for (const Step& step : operation_steps()) {
    text += fmt::format("\n### `{}`\n\n{}\n\n{}", step.name, step.summary, keys_table(step.params));
  }
  return text;
}

std::string forest_keys() {
  std::string text =
      "\n## Forest recipes\n\nThe keys of `[forest]` are the options from `--chunk` to "
      "`--map-extent` above.\n";
  const auto add = [&](std::string_view tables, auto item) {
    text += fmt::format("\n### {}\n\n{}", tables, keys_table(describe(item)));
  };
  add("`[layer.NAME]`", ForestLayer());
  add("`[area.NAME]`", ForestArea());
  add("`[stand.NAME]`", Stand());
  add("`[ground.NAME]`", GroundKind());
  add("`[kind.NAME]` and `[variant.NAME]`", Variant());
  add("`[footprint.NAME]`, in which no crown is left", Footprint());
  return text;
}

}  // namespace

std::string general_help(std::span<const Verb> verbs) {
  std::vector<Row> rows;
  for (const Verb& verb : verbs) {
    rows.push_back({fmt::format("{} {}", verb.name, verb.input_name), std::string(verb.summary)});
  }
  rows.push_back({"--help", "This text; after a verb, its options."});
  rows.push_back({"--help-markdown", "The options of every verb, as Markdown."});
  rows.push_back({"--version", "The release. A seed gives the same map within one release."});
  return fmt::format(
      "Holm generates game worlds.\n\nUsage: holm VERB [INPUT] [options]\n\n{}\n"
      "Exit status: 0 done, 1 no result, 2 bad input or usage.\n",
      as_columns(rows));
}

std::string verb_help(const Verb& verb) {
  return fmt::format("{}\n\nUsage: {}\n\n{}\n{}", verb.summary, usage_of(verb),
                     as_columns(own_rows(verb)), as_columns(common_rows()));
}

std::string reference_page(std::span<const Verb> verbs) {
  std::string page = fmt::format(
      "# Options\n\n<!-- Written by ./dev docs from the parameter declarations. -->\n\n"
      "## Every verb\n\n{}",
      as_table(common_rows()));
  for (const Verb& verb : verbs) {
    page += fmt::format("\n## `{}`\n\n{}\n\n{}", usage_of(verb), verb.summary,
                        as_table(own_rows(verb)));
  }
  return page + recipe_keys() + forest_keys();
}

}  // namespace holm::cli
