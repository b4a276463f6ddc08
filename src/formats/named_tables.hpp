#pragma once

#include <deque>
#include <map>

#include "formats/toml_file.hpp"

namespace holm {

/// A flat recipe: tables such as `[kind.oak]`, each of which may extend another of its type, in a
/// file that may extend another file.
class NamedTables {
 public:
  /// Tables from the furthest that is extended to the table itself. Later keys overrule earlier.
  using Chain = std::vector<const toml::node*>;

  /// `single` is the one table that has no name. `built_in` is what `default` stands for, and an
  /// empty path. Every file that is read is added to `files`.
  NamedTables(const Path& path, std::string_view single, std::span<const std::string_view> types,
              std::string_view built_in, std::vector<Path>& files);

  [[nodiscard]] const Chain& single() const { return single_; }

  /// In the order in which they were written.
  [[nodiscard]] std::vector<std::string> names_of(std::string_view type) const;

  /// `origin` is where it is referred to.
  [[nodiscard]] Chain chain_of(std::string_view type, const std::string& name,
                               const std::string& origin = "") const;

  /// A file that is named in the same file as `node`.
  [[nodiscard]] static Path file_named(const toml::node& node, const std::string& name);

 private:
  void add_tables(const toml::table& document, std::string_view single,
                  std::span<const std::string_view> types);

  std::deque<toml::table> documents_;
  Chain single_;
  std::map<std::string, std::vector<std::pair<std::string, Chain>>, std::less<>> tables_;
};

}  // namespace holm
