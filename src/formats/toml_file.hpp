#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "formats/files.hpp"
#include "holm/params.hpp"

namespace holm {

/// Throws `Error` with the line if the file is not TOML.
toml::table parse_toml(const Path& path);
toml::table parse_toml(std::string_view text, const std::string& name);

/// `tiles` for a tile set or the settings of a kit, `forest` for a forest, and else nothing.
std::string_view verb_for(const toml::table& file);

/// `file:line`.
std::string place_of(const toml::node& node);

using TomlEntries = std::vector<std::pair<std::string, const toml::node*>>;

/// The keys and values of a table, as they were written.
TomlEntries entries_in_order(const toml::node& table);

/// A TOML table with a known set of keys. Each getter gives nothing for an absent key, and throws
/// `Error` with the line for a value of the wrong kind.
class TomlTable {
 public:
  /// Throws `Error` if `node` is not a table or has a key that is not `known`.
  TomlTable(const toml::node& node, std::span<const std::string_view> known);

  [[nodiscard]] std::string place() const { return place_of(*table_); }
  [[nodiscard]] const toml::node* find(std::string_view key) const { return table_->get(key); }

  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  /// Two whole numbers, of at least `least`. One number stands for both.
  [[nodiscard]] std::optional<std::array<std::size_t, 2>> pair(std::string_view key,
                                                               int least) const;
  /// The entries of `[[key]]`.
  [[nodiscard]] std::vector<TomlTable> tables(std::string_view key,
                                              std::span<const std::string_view> known) const;

  /// The keys and values under `[key]`, which may be any, by key.
  [[nodiscard]] TomlEntries entries(std::string_view key) const;

  /// Sets a parameter from the key of its name.
  void read(const Param& param) const;

 private:
  const toml::table* table_;
};

/// One string, or a list of one or more.
std::vector<std::string> texts_of(const toml::node& node, std::string_view key);

}  // namespace holm
