#pragma once

#include "recipe/recipe_file.hpp"
#include "workbench/packet.hpp"

namespace holm::workbench {

struct Folders {
  /// The one that the user opened.
  Path own;
  Path examples;
};

/// What the page shows: a recipe, or a file as the input of one step, with the user's changes.
struct Document {
  /// Throws `Error` if the file is not there or is outside the folders.
  Document(const Json& request, const Folders& folders);

  /// With all the changes, and the steps that the edits add.
  [[nodiscard]] RecipeText recipe() const;

  /// `sets`, and then those of the edits.
  [[nodiscard]] std::vector<std::string> all_sets() const;

  /// Adds the steps of one more edit: `pin`, `ban`, `weight`, `lock` or `reroll`.
  void edit(const std::string& action, const std::string& where, const std::string& tiles);

  [[nodiscard]] bool has_edits() const { return !edits_.empty(); }

  /// The step that shows `step` with its edits.
  [[nodiscard]] std::string shown(const std::string& step) const;

  /// For a POSIX shell in the opened folder. Empty if only a saved recipe can say it.
  [[nodiscard]] std::string command(const Folders& folders) const;

  Path file;
  /// Empty for a recipe.
  std::string kind;
  /// The recipe's text; for a file, one that stands for it.
  std::string text;
  std::uint64_t seed = 0;
  /// As for `--set`.
  std::vector<std::string> sets;

 private:
  [[nodiscard]] RecipeText unedited() const;
  [[nodiscard]] std::vector<std::string> edit_sets(const RecipeText& recipe) const;

  struct Edit {
    std::string action;
    std::string where;
    std::string tiles;
  };

  std::string edited_;
  std::vector<Edit> edits_;
};

/// The examples, and the recipes, kits and samples in the user's folder.
Json gallery(const Folders& folders);

/// Each step's parameters, for its form.
Json forms_of(const Document& document);

/// The document's text with its changes, and with all comments kept, for a file in `folder`. Throws
/// `Error` if some value is written in a way that it cannot change.
std::string saved_text(const Document& document, const Path& folder);

/// A TOML value that a recipe reads as these texts.
std::string toml_value(std::span<const std::string> texts);

}  // namespace holm::workbench
