#include "formats/named_tables.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

constexpr std::size_t kLongestChain = 32;
constexpr std::string_view kBuiltIn = "default";

}  // namespace

NamedTables::NamedTables(const Path& path, std::string_view single,
                         std::span<const std::string_view> types, std::string_view built_in,
                         std::vector<Path>& files) {
  std::vector<std::string_view> known{"version", "extends", single};
  known.insert(known.end(), types.begin(), types.end());
  std::string origin;
  for (std::optional<Path> next = path; next;) {
    const bool own =
        next->empty() || (*next == kBuiltIn && !std::filesystem::is_regular_file(*next));
    documents_.push_front(own ? parse_toml(built_in, std::string(kBuiltIn)) : at_place(origin, [&] {
      return parse_toml(files.emplace_back(*next));
    }));
    const TomlTable top(documents_.front(), known);
    if (top.number("version").value_or(1) != 1) {
      fail("{}: this is of a newer version than this release of Holm reads.",
           place_of(*top.find("version")));
    }
    next.reset();
    if (const std::optional<std::string> name = top.text("extends")) {
      origin = place_of(*top.find("extends")) + ": extends";
      next = *name == kBuiltIn ? Path() : file_named(*top.find("extends"), *name);
    }
    if (documents_.size() > kLongestChain) {
      fail("{}: the files extend each other in a circle.", origin);
    }
  }
  for (const toml::table& document : documents_) {
    add_tables(document, single, types);
  }
}

void NamedTables::add_tables(const toml::table& document, std::string_view single,
                             std::span<const std::string_view> types) {
  if (const toml::node* const table = document.get(single)) {
    single_.push_back(table);
  }
  for (const std::string_view type : types) {
    const toml::node* const group = document.get(type);
    if (group != nullptr && !group->is_table()) {
      fail("{}: each {} is a table with a name, such as [{}.NAME].", place_of(*group), type, type);
    }
    auto& all = tables_[std::string(type)];
    for (const auto& [name, table] : group != nullptr ? entries_in_order(*group) : TomlEntries()) {
      if (!table->is_table()) {
        fail("{}: \"{}\" must be in a table with a name, such as [{}.NAME].", place_of(*table),
             name, type);
      }
      const auto earlier = std::ranges::find(all, name, &std::pair<std::string, Chain>::first);
      (earlier != all.end() ? *earlier : all.emplace_back(name, Chain())).second.push_back(table);
    }
  }
}

std::vector<std::string> NamedTables::names_of(std::string_view type) const {
  const auto& all = tables_.find(type)->second;
  std::vector<std::string> found(all.size());
  std::ranges::transform(all, found.begin(), [](const auto& entry) { return entry.first; });
  return found;
}

NamedTables::Chain NamedTables::chain_of(std::string_view type, const std::string& name,
                                         const std::string& origin) const {
  const auto& all = tables_.find(type)->second;
  Chain chain;
  std::string place = origin;
  std::size_t links = 0;
  for (std::optional<std::string> next = name; next; ++links) {
    const auto found = std::ranges::find(all, *next, &std::pair<std::string, Chain>::first);
    if (found == all.end()) {
      const std::vector<std::string> known = names_of(type);
      fail("{}: there is no {} \"{}\". {}", place, type, *next,
           suggest(*next, std::vector<std::string_view>(known.begin(), known.end())));
    }
    if (links > kLongestChain) {
      fail("{}: the tables extend each other in a circle.", place);
    }
    chain.insert(chain.begin(), found->second.begin(), found->second.end());
    next.reset();
    for (const toml::node* const table : found->second) {
      if (const toml::node* const parent = table->as_table()->get("extends")) {
        place = place_of(*parent) + ": extends";
        next = parent->value<std::string>();
        if (!next) {
          fail("{} must be one name in quotes.", place);
        }
      }
    }
  }
  return chain;
}

Path NamedTables::file_named(const toml::node& node, const std::string& name) {
  return resolve(Path(node.source().path ? *node.source().path : "").parent_path(), name);
}

}  // namespace holm
