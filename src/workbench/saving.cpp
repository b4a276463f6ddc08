// Writes changes into a recipe's text, at the places that the parser reports.

#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/toml_file.hpp"
#include "workbench/document.hpp"

namespace holm::workbench {
namespace {

constexpr std::string_view kMark = "\xEF\xBB\xBF";

/// Columns count characters, from 1.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = text.starts_with(kMark) ? kMark.size() : 0;
  for (std::size_t line = 1; line < position.line && at < text.size(); ++line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  for (std::size_t column = 1; column < position.column && at < text.size(); ++column) {
    ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U) {
      ++at;
    }
  }
  return at;
}

std::string line_end(std::string_view text) {
  return text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
}

/// Without values, the key is taken out.
void set_key(std::string& text, const std::string& step, const std::string& key,
             std::span<const std::string> values) {
  const std::string end = line_end(text);
  text += text.ends_with('\n') ? "" : end;
  const toml::table file = parse_toml(text, "The recipe");
  const std::string line = values.empty() ? "" : key + " = " + toml_value(values);
  const toml::table* const table = file[step].as_table();
  if (table == nullptr) {
    text += fmt::format("{0}[{1}]{0}{2}{0}", end, step, line);
    return;
  }
  if (const auto found = table->find(key); found != table->end()) {
    const std::size_t first = offset_of(text, found->first.source().begin);
    text.replace(first, offset_of(text, found->second.source().end) - first, line);
    return;
  }
  toml::source_index last = table->source().begin.line;
  for (const auto& [name, value] : *table) {
    last = value.is_table() && !value.as_table()->is_inline()
               ? last
               : std::max(last, value.source().end.line);
  }
  text.insert(offset_of(text, {last + 1, 1}), values.empty() ? "" : line + end);
}

void set_seed(std::string& text, std::uint64_t seed) {
  const toml::table file = parse_toml(text, "The recipe");
  const std::string value = seed > INT64_MAX ? fmt::format("\"{}\"", seed) : std::to_string(seed);
  if (const toml::node* const old = file.get("seed")) {
    const std::size_t first = offset_of(text, old->source().begin);
    text.replace(first, offset_of(text, old->source().end) - first, value);
  } else {
    const toml::node* const version = file.get("version");
    text.insert(offset_of(text, {version != nullptr ? version->source().end.line + 1 : 1, 1}),
                "seed = " + value + line_end(text));
  }
}

/// Settings that keep naming the same files from another folder.
std::vector<std::string> moved_paths(const RecipeText& recipe, const Path& from, const Path& to) {
  const auto moved = [&](const Setting& setting) {
    const std::string name(split(setting.text, '=').front());
    const std::string_view before = lower(name).starts_with("not ") ? "not " : "";
    const Path path = (from / replaced(name.substr(before.size()), "\\", "/")).lexically_normal();
    std::error_code error;
    const bool is_file = !name.empty() && (setting.key == "input" || path.has_extension()) &&
                         may_read(path) && std::filesystem::exists(path, error);
    return is_file ? std::string(before) + path.lexically_relative(to).generic_string() +
                         setting.text.substr(name.size())
                   : setting.text;
  };
  std::vector<std::string> sets;
  for (const StepText& step : recipe.steps) {
    for (const Setting& setting : step.settings) {
      if (std::ranges::any_of(step.settings, [&](const Setting& one) {
            return one.key == setting.key && moved(one) != one.text;
          })) {
        sets.push_back(fmt::format("{}.{}={}", step.name, setting.key, moved(setting)));
      }
    }
  }
  return sets;
}

std::uint64_t hash_of_steps(RecipeText recipe) {
  recipe.settings.clear();
  for (StepText& step : recipe.steps) {
    std::erase_if(step.settings, [](const Setting& one) { return one.text.empty(); });
  }
  return hash(recipe);
}

}  // namespace

std::string toml_value(std::span<const std::string> texts) {
  std::vector<std::string> values;
  for (const std::string& text : texts) {
    const std::optional<double> number = parse_number<double>(text);
    const bool bare = text == "true" || text == "false" ||
                      (number && fmt::format("{}", *number) == text && text != "-0");
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    values.push_back(bare && texts.size() == 1 ? text : quoted.str());
  }
  return values.size() == 1 ? values.front() : fmt::format("[{}]", fmt::join(values, ", "));
}

std::string saved_text(const Document& document, const Path& folder) {
  RecipeText wanted = document.recipe();
  std::vector<std::string> sets = document.all_sets();
  const std::vector<std::string> paths = moved_paths(wanted, document.file.parent_path(), folder);
  apply_overrides(wanted, paths);
  sets.insert(sets.end(), paths.begin(), paths.end());
  std::ranges::for_each(wanted.steps, configure);
  std::string text = document.text;
  // Edits are made to one seed's map.
  if (document.has_edits() || wanted.seed) {
    set_seed(text, document.seed);
  }
  std::set<std::string_view> done;
  for (const std::string& set : sets) {
    const std::string_view name = trim(split(set, '=').front());
    if (!done.insert(name).second) {
      continue;
    }
    const std::string step(split(name, '.').front());
    const std::string key(name.substr(name.find('.') + 1));
    std::vector<std::string> values;
    for (const Setting& setting : wanted.steps[step_index(wanted, step)].settings) {
      if (setting.key == key && !setting.text.empty()) {
        values.push_back(setting.text);
      }
    }
    try {
      set_key(text, step, key, values);
      (void)parse_toml(text, "");
    } catch (const Error&) {
      fail("{} is written in a form that cannot be changed here. Change it in an editor.", name);
    }
  }
  if (hash_of_steps(parse_recipe(text, document.file)) != hash_of_steps(wanted)) {
    fail("The recipe is written in a form that cannot be changed here. Change it in an editor.");
  }
  return text;
}

}  // namespace holm::workbench
