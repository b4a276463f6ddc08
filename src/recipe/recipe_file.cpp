#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/toml_file.hpp"
#include "recipe/recipe_file.hpp"

namespace holm {
namespace {

constexpr int kVersion = 1;
constexpr std::size_t kMostSteps = 1000;

std::vector<std::string_view> names_in(const Params& params) {
  std::vector<std::string_view> all(params.size());
  std::ranges::transform(params, all.begin(), &Param::name);
  return all;
}

/// A number in its shortest form, and a list of them with commas.
std::string text_of(const toml::node& node) {
  const auto single = [](const toml::node& one) {
    if (one.is_floating_point()) {
      return fmt::format("{}", one.value_or(0.0));
    }
    std::ostringstream written;
    written << toml::toml_formatter(one, toml::format_flags::none);
    return one.value_or(written.str());
  };
  std::vector<std::string> parts;
  if (const toml::array* const list = node.as_array()) {
    parts.reserve(list->size());
    for (const toml::node& entry : *list) {
      parts.push_back(single(entry));
    }
    return fmt::format("{}", fmt::join(parts, ","));
  }
  return single(node);
}

/// A list of texts gives a setting for each, and a table one `NAME=VALUE` for each of its values.
void add_settings(const std::string& key, const toml::node& value, std::vector<Setting>& settings) {
  TomlEntries open{{"", &value}};
  while (!open.empty()) {
    const auto [name, node] = open.front();
    open.erase(open.begin());
    if (node->is_table()) {
      TomlEntries inner = entries_in_order(*node);
      for (auto& entry : inner) {
        entry.first = name.empty() ? entry.first : name + '.' + entry.first;
      }
      open.insert(open.begin(), inner.begin(), inner.end());
    } else if (!name.empty()) {
      settings.push_back({key, name + '=' + text_of(*node), place_of(*node)});
    } else if (node->is_array() &&
               (node->as_array()->empty() || node->is_homogeneous(toml::node_type::string))) {
      for (const toml::node& entry : *node->as_array()) {
        settings.push_back({key, text_of(entry), place_of(entry)});
      }
    } else {
      settings.push_back({key, text_of(*node), place_of(*node)});
    }
  }
}

StepText named_step(const std::string& name, const std::string& place) {
  if (name.empty() || name.front() < 'a' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    fail("{}: \"{}\" cannot name a step. Start with a to z, and go on with those, digits, - or _.",
         place, name);
  }
  return {name, place, {}};
}

StepText read_step(const std::string& name, const toml::node& table) {
  StepText step = named_step(name, place_of(table));
  for (const auto& [key, value] : entries_in_order(table)) {
    add_settings(key, *value, step.settings);
  }
  return step;
}

/// An empty text leaves the default. Returns the names of the parameters that were set.
std::set<std::string_view> assign_all(const Params& params, std::span<const Setting> settings,
                                      std::string_view owner) {
  std::set<std::string_view> given;
  for (const Setting& setting : settings) {
    const auto param = std::ranges::find(params, setting.key, &Param::name);
    if (param == params.end()) {
      fail("{}: {} has no key \"{}\". {}", setting.place, owner, setting.key,
           suggest(setting.key, names_in(params)));
    }
    if (setting.text.empty()) {
      continue;
    }
    at_place(fmt::format("{}: {}", setting.place, setting.key), [&] {
      if (!given.insert(param->name).second &&
          !std::holds_alternative<std::vector<std::string>*>(param->field) &&
          !setting.place.starts_with("--")) {
        fail("this takes one value.");
      }
      const bool lengths = std::holds_alternative<Size*>(param->field);
      assign(*param, lengths ? replaced(setting.text, ",", "x") : setting.text);
    });
  }
  return given;
}

Demands demands_in(const DemandParams& params, std::span<const Setting> settings) {
  return demands_of(params, [&](std::string_view key, std::string_view text) {
    return std::ranges::find_if(
               settings, [&](const Setting& one) { return one.key == key && one.text == text; })
        ->place;
  });
}

}  // namespace

void apply_overrides(RecipeText& recipe, std::span<const std::string> overrides) {
  std::set<std::string> seen;
  for (const std::string& text : overrides) {
    const std::string place = "--set " + text;
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      fail("{}: write STEP.KEY=VALUE.", place);
    }
    const std::string name(trim(std::string_view(text).substr(0, equals)));
    const std::size_t dot = name.find('.');
    std::vector<Setting>* settings = &recipe.settings;
    if (dot != std::string::npos) {
      const std::string step = name.substr(0, dot);
      if (name.ends_with(".make") && std::ranges::count(recipe.steps, step, &StepText::name) == 0) {
        recipe.steps.push_back(named_step(step, place));
      }
      settings = &recipe.steps[at_place(place, [&] { return step_index(recipe, step); })].settings;
    }
    const std::string key = name.substr(dot + 1);
    if (seen.insert(name).second) {
      std::erase_if(*settings, [&](const Setting& one) { return one.key == key; });
    }
    // What is set does not vary.
    std::erase_if(recipe.settings, [&](const Setting& one) {
      return one.key == "vary" && trim(split(one.text, '=').front()) == name;
    });
    settings->push_back({key, text.substr(equals + 1), place});
  }
}

Step step_for(const StepText& text) {
  std::vector<Step> all = generator_steps();
  std::ranges::move(operation_steps(), std::back_inserter(all));
  const auto make = std::ranges::find(text.settings, "make", &Setting::key);
  const bool named = make == text.settings.end();
  const std::string kind = named ? text.name : lower(trim(make->text));
  const auto found = std::ranges::find(all, kind, &Step::name);
  if (found == all.end()) {
    std::vector<std::string_view> known(all.size());
    std::ranges::transform(all, known.begin(), &Step::name);
    fail("{}: \"{}\" is not a kind of step. {}{}", named ? text.place : make->place, kind,
         suggest(kind, known),
         named ? " A step with a name of your own needs a line such as make = \"cave\"." : "");
  }
  return std::move(*found);
}

std::size_t step_index(const RecipeText& recipe, std::string_view name) {
  const auto found = std::ranges::find(recipe.steps, name, &StepText::name);
  if (found == recipe.steps.end()) {
    std::vector<std::string_view> known(recipe.steps.size());
    std::ranges::transform(recipe.steps, known.begin(), &StepText::name);
    fail("there is no step \"{}\". {}", name, suggest(name, known));
  }
  return static_cast<std::size_t>(found - recipe.steps.begin());
}

RecipeText parse_recipe(std::string_view text, const Path& path) {
  const toml::table file = parse_toml(text, path.string());
  if (const std::string_view verb = verb_for(file); !verb.empty()) {
    fail("{0}: this is for holm {1}, and has no steps. In a recipe, name it as the input of [{1}].",
         path.string(), verb);
  }
  DemandParams demands;
  const std::vector<std::string_view> own = names_in(describe(demands));
  RecipeText recipe{path, {}, {}};
  for (const auto& [key, value] : entries_in_order(file)) {
    if (key == "version") {
      if (value->value_or(0) != kVersion) {
        fail("{}: this release of Holm reads recipes of version {}.", place_of(*value), kVersion);
      }
    } else if (key == "seed") {
      const Param seed{"seed", &recipe.seed.emplace(), ""};
      const toml::node& written = *value;
      at_place(place_of(written), [&] { assign(seed, text_of(written)); });
    } else if (value->is_table() && std::ranges::count(own, key) == 0) {
      recipe.steps.push_back(read_step(key, *value));
    } else {
      add_settings(key, *value, recipe.settings);
    }
  }
  if (recipe.steps.empty() || recipe.steps.size() > kMostSteps) {
    fail("{}: a recipe has from 1 to {} steps, each under a line such as [terrain].", path.string(),
         kMostSteps);
  }
  return recipe;
}

RecipeText read_recipe(const Path& path, std::span<const std::string> overrides) {
  RecipeText recipe = parse_recipe(read_file(path), path);
  apply_overrides(recipe, overrides);
  return recipe;
}

std::uint64_t hash(const RecipeText& recipe) {
  const auto add = [](std::uint64_t sum, std::vector<Setting> settings) {
    std::multimap<std::string, std::string> sorted;
    for (Setting& setting : settings) {
      sorted.emplace(std::move(setting.key), std::move(setting.text));
    }
    for (const auto& [key, text] : sorted) {
      sum = hash_of(text, hash_of(key, sum));
    }
    return sum;
  };
  std::uint64_t sum = add(0, recipe.settings);
  for (const StepText& step : recipe.steps) {
    sum = add(hash_of(step.name, sum), step.settings);
  }
  return sum;
}

Configured configure(const StepText& text) {
  Configured ready{step_for(text), {}, {}};
  const Step& step = ready.step;
  std::string kind;
  DemandParams demands;
  Params params =
      joined({step.params, describe(demands)}, names("aim", "candidates", "vary", "difficulty"));
  params.push_back({"make", &kind, ""});
  if (step.inputs != Inputs::kNone) {
    params.push_back({"input", &ready.call.inputs, ""});
  }
  ready.call.given = assign_all(params, text.settings, step.name);
  ready.demands = demands_in(demands, text.settings);
  const std::size_t count = ready.call.inputs.size();
  if (step.inputs == Inputs::kOneOrMore ? count == 0 : count > 1) {
    fail("{}: {} needs {} input, as in input = \"FILE\".", text.place, step.name,
         count == 0 ? "an" : "at most one");
  }
  return ready;
}

Demands demands_of(const RecipeText& recipe) {
  DemandParams params;
  assign_all(describe(params), recipe.settings, "a recipe");
  return demands_in(params, recipe.settings);
}

}  // namespace holm
