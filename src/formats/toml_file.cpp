#include "formats/toml_file.hpp"

#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

std::string place_of(const toml::source_region& source) {
  return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

[[noreturn]] void must_be(const toml::node& node, std::string_view key, std::string_view kind) {
  fail("{}: {} must be {}.", holm::place_of(node), key, kind);
}

}  // namespace

toml::table parse_toml(const Path& path) { return parse_toml(read_file(path), path.string()); }

toml::table parse_toml(std::string_view text, const std::string& name) {
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    fail("{}:{}: {}.", place_of(error.source()), error.source().begin.column, error.description());
  }
}

std::string_view verb_for(const toml::table& file) {
  const auto has = [&](auto... keys) { return (file.contains(keys) || ...); };
  if (file["tile"].is_array() || file["module"].is_array() || file["kit"].is_string()) {
    return "tiles";
  }
  return has("extends", "stand") ? "forest" : "";
}

std::string place_of(const toml::node& node) { return place_of(node.source()); }

TomlEntries entries_in_order(const toml::node& table) {
  TomlEntries found;
  for (const auto& [name, value] : *table.as_table()) {
    found.emplace_back(name.str(), &value);
  }
  std::ranges::sort(found, {}, [](const auto& entry) {
    const toml::source_position start = entry.second->source().begin;
    return std::tuple(start.line, start.column, std::string_view(entry.first));
  });
  return found;
}

TomlTable::TomlTable(const toml::node& node, std::span<const std::string_view> known)
    : table_(node.as_table()) {
  if (table_ == nullptr) {
    must_be(node, "this", fmt::format("a table with keys from: {}", fmt::join(known, ", ")));
  }
  for (const auto& [key, value] : *table_) {
    if (std::ranges::count(known, key.str()) == 0) {
      fail("{}: the key \"{}\" is unknown here. {}", place_of(key.source()), key.str(),
           suggest(key.str(), known));
    }
  }
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
  const toml::node* const node = find(key);
  if (node != nullptr && !node->is_string()) {
    must_be(*node, key, "text in quotes");
  }
  return (*table_)[key].value<std::string>();
}

std::optional<double> TomlTable::number(std::string_view key) const {
  const std::optional<double> value = (*table_)[key].value<double>();
  if (find(key) != nullptr && !value) {
    must_be(*find(key), key, "a number, such as 0.5");
  }
  return value;
}

std::optional<std::array<std::size_t, 2>> TomlTable::pair(std::string_view key, int least) const {
  const toml::node* const node = find(key);
  if (node == nullptr) {
    return std::nullopt;
  }
  const toml::array* const list = node->as_array();
  const auto element = [&](std::size_t index) {
    const toml::node& value = list != nullptr && list->size() == 2 ? (*list)[index] : *node;
    if (!value.is_integer() || value.value_or(-1) < least) {
      must_be(*node, key, fmt::format("two whole numbers of {} or more, such as [4, 2]", least));
    }
    return static_cast<std::size_t>(value.value_or(0));
  };
  return std::array{element(0), element(1)};
}

std::vector<TomlTable> TomlTable::tables(std::string_view key,
                                         std::span<const std::string_view> known) const {
  std::vector<TomlTable> found;
  if (const toml::node* const node = find(key)) {
    if (!node->is_array()) {
      must_be(*node, key, fmt::format("a list of tables, each under [[{}]]", key));
    }
    for (const toml::node& entry : *node->as_array()) {
      found.emplace_back(entry, known);
    }
  }
  return found;
}

TomlEntries TomlTable::entries(std::string_view key) const {
  const toml::node* const node = find(key);
  if (node != nullptr && !node->is_table()) {
    must_be(*node, key, "a table");
  }
  TomlEntries found = node != nullptr ? entries_in_order(*node) : TomlEntries();
  std::ranges::sort(found, {}, &TomlEntries::value_type::first);
  return found;
}

void TomlTable::read(const Param& param) const {
  if (const toml::node* const node = find(param.name)) {
    std::ostringstream written;
    written << toml::toml_formatter(*node, toml::format_flags::none);
    at_place(fmt::format("{}: {}", place_of(*node), param.name),
             [&] { assign(param, node->value_or(written.str())); });
  }
}

std::vector<std::string> texts_of(const toml::node& node, std::string_view key) {
  if (node.is_string()) {
    return {node.as_string()->get()};
  }
  if (!node.is_array() || !node.is_homogeneous(toml::node_type::string)) {
    must_be(node, key, "a name in quotes, or a list of one or more");
  }
  std::vector<std::string> texts;
  for (const toml::node& entry : *node.as_array()) {
    texts.push_back(entry.as_string()->get());
  }
  return texts;
}

}  // namespace holm
