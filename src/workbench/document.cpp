#include "workbench/document.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm::workbench {
namespace {

constexpr std::size_t kMostEdits = 200;

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=,:@%+";
  return word.find_first_not_of(kPlain) == std::string::npos
             ? word
             : "'" + replaced(word, "'", R"('\'')") + "'";
}

/// The first free name of the form `edit-N`.
std::size_t first_edit(const RecipeText& recipe) {
  std::size_t number = 1;
  for (const StepText& step : recipe.steps) {
    if (step.name.starts_with("edit-")) {
      number = std::max(number, parse_number<std::size_t>(step.name.substr(5)).value_or(0) + 1);
    }
  }
  return number;
}

/// Makes the steps that took a layer of `from` take it from `to`.
void redirect(const RecipeText& recipe, const std::string& from, const std::string& to,
              std::vector<std::string>& sets) {
  const auto takes = [&](const Setting& one) {
    return split(layer_named(one.text).value_or(""), '.').front() == from;
  };
  for (const StepText& step : recipe.steps) {
    for (const Setting& setting : step.settings) {
      if (std::ranges::any_of(step.settings, [&](const Setting& one) {
            return one.key == setting.key && takes(one);
          })) {
        sets.push_back(fmt::format(
            "{}.{}={}", step.name, setting.key,
            takes(setting) ? replaced(setting.text, '@' + from, '@' + to) : setting.text));
      }
    }
  }
}

}  // namespace

Document::Document(const Json& request, const Folders& folders)
    : file(confined(resolve(request.at("root") == "examples" ? folders.examples : folders.own,
                            request.at("path").get<std::string>()))),
      kind(request.value("kind", "")),
      sets(request.value("sets", std::vector<std::string>())),
      edited_(request.value("edited", "")) {
  at_place("--seed", [&] { assign({"seed", &seed, ""}, request.value("seed", "1")); });
  if (kind.empty()) {
    text = read_file(file);
  } else {
    (void)step_for({kind, "The kind", {}});
    text = fmt::format("version = 1\n\n[{}]\ninput = {}\n", kind,
                       toml_value(std::array{file.filename().string()}));
  }
  for (const Json& one : request.value("edits", Json::array())) {
    edit(one.at("action"), one.at("where"), one.value("tiles", ""));
  }
}

void Document::edit(const std::string& action, const std::string& where, const std::string& tiles) {
  if (std::ranges::count(names("pin", "ban", "weight", "lock", "reroll"), action) == 0 ||
      edits_.size() > kMostEdits) {
    fail("A map takes at most {} edits, each a pin, ban, weight, lock or reroll.", kMostEdits);
  }
  edits_.push_back({action, where, tiles});
}

RecipeText Document::unedited() const {
  RecipeText recipe = parse_recipe(text, file);
  if (!kind.empty()) {
    // The text has no lines that the user could look at.
    recipe.steps.front().place = recipe.steps.front().settings.front().place = "The step";
  }
  apply_overrides(recipe, sets);
  return recipe;
}

// Each edit is a step that starts from the one before, under the rules of all so far.
std::vector<std::string> Document::edit_sets(const RecipeText& recipe) const {
  std::vector<std::string> added;
  if (edits_.empty()) {
    return added;
  }
  const StepText& base = recipe.steps[step_index(recipe, edited_)];
  // On most grids the start gives the size.
  const bool needs_size = std::ranges::any_of(base.settings, [](const Setting& one) {
    return one.key == "grid" && lower(one.text) == "irregular";
  });
  std::string last = edited_;
  std::vector<Edit> rules;
  for (std::size_t number = first_edit(recipe); const Edit& edit : edits_) {
    std::erase_if(rules, [&](const Edit& earlier) {
      return earlier.where == edit.where && earlier.action == "pin" &&
             (edit.action == "pin" || edit.action == "ban");
    });
    if (edit.action != "reroll") {
      rules.push_back(edit);
    }

    const std::string name = fmt::format("edit-{}", number++);
    const auto set = [&](std::string_view key, std::string_view value) {
      added.push_back(fmt::format("{}.{}={}", name, key, value));
    };
    set("make", step_for(base).name);
    for (const Setting& setting : base.settings) {
      if (std::ranges::count(names("make", "start", "reroll", "heal", "require", "tries"),
                             setting.key) == 0 &&
          (setting.key != "size" || needs_size)) {
        set(setting.key, setting.text);
      }
    }
    set("start", '@' + std::exchange(last, name));
    const bool rolls = edit.action == "reroll" || edit.action == "weight";
    set(rolls ? "reroll" : "heal", rolls ? edit.where : "true");
    for (const Edit& rule : rules) {
      set(rule.action, rule.action == "lock" ? rule.where : rule.where + '=' + rule.tiles);
    }
  }
  if (last != edited_) {
    redirect(recipe, edited_, last, added);
  }
  return added;
}

RecipeText Document::recipe() const {
  RecipeText recipe = unedited();
  apply_overrides(recipe, edit_sets(recipe));
  return recipe;
}

std::vector<std::string> Document::all_sets() const {
  const std::vector<std::string> later = edit_sets(unedited());
  std::vector<std::string> all = sets;
  std::erase_if(all, [&](const std::string& set) {
    return std::ranges::any_of(later, [&](const std::string& other) {
      return split(set, '=').front() == split(other, '=').front();
    });
  });
  all.insert(all.end(), later.begin(), later.end());
  return all;
}

std::string Document::shown(const std::string& step) const {
  return has_edits() && step == edited_ ? recipe().steps.back().name : step;
}

std::string Document::command(const Folders& folders) const {
  const std::vector<std::string> all = all_sets();
  const std::string path = is_within(file, folders.own)
                               ? "./" + file.lexically_relative(folders.own).generic_string()
                               : file.string();
  std::string line =
      fmt::format("holm {} {} --seed {}", kind.empty() ? "run" : kind, shell_word(path), seed);
  // A verb's paths start at the folder that it is run in, and a recipe's at its own.
  const bool names_files = std::ranges::any_of(all, [](const std::string& set) {
    return set.find(".input=") != std::string::npos || set.find(".png") != std::string::npos ||
           set.find(".start=") != std::string::npos;
  });
  if (!kind.empty() &&
      (all.size() > sets.size() || (names_files && !is_within(folders.own, file.parent_path())))) {
    return "";
  }
  for (const std::string& set : all) {
    if (kind.empty()) {
      line += " --set " + shell_word(set);
    } else if (set.find('=') + 1 < set.size()) {
      line += ' ' + shell_word("--" + set.substr(kind.size() + 1));
    }
  }
  return line;
}

}  // namespace holm::workbench
