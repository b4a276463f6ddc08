#pragma once

// A recipe as it is written, before its files are read.

#include "recipe/demands.hpp"
#include "recipe/step.hpp"

namespace holm {

/// One value of a key, as it would be typed after the flag. A list has one for each entry.
struct Setting {
  std::string key;
  std::string text;
  /// `file:line`, or the flag.
  std::string place;
};

struct StepText {
  std::string name;
  std::string place;
  std::vector<Setting> settings;
};

struct RecipeText {
  Path path;
  /// Those of the whole recipe.
  std::vector<Setting> settings;
  std::vector<StepText> steps;
  /// For when none is given.
  std::optional<std::uint64_t> seed{};
};

/// Each is `STEP.KEY=VALUE` or `KEY=VALUE`, and takes the place of what the recipe has for that
/// key. `NAME.make=KIND` adds a step. Throws `Error`.
void apply_overrides(RecipeText& recipe, std::span<const std::string> overrides);

RecipeText parse_recipe(std::string_view text, const Path& path);
RecipeText read_recipe(const Path& path, std::span<const std::string> overrides = {});

/// Throws `Error` if there is none.
std::size_t step_index(const RecipeText& recipe, std::string_view name);

/// Covers every name and value, and no line or comment.
std::uint64_t hash(const RecipeText& recipe);

/// A step with its parameters set.
struct Configured {
  Step step;
  Call call;
  Demands demands;
};

/// Throws `Error`, with the place, for an unknown kind of step, an unknown key or a bad value.
Configured configure(const StepText& text);
/// The same with only its kind set.
Step step_for(const StepText& text);
Demands demands_of(const RecipeText& recipe);

}  // namespace holm
