#include "formats/toml_rules.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tileset/sides.hpp"

namespace holm {
namespace {

constexpr int kVersion = 1;

PairRule read_rule(const TomlTable& table, bool allow) {
  const auto required = [&](std::string_view key) {
    if (table.find(key) == nullptr) {
      fail("{}: a rule needs the key \"{}\".", table.place(), key);
    }
    return texts_of(*table.find(key), key);
  };
  PairRule rule{allow, required("tile"), required("neighbour"), std::nullopt, table.place()};
  if (table.find("side") != nullptr) {
    table.read({"side",
                Choice(&rule.side.emplace(), std::span(kSideNames).first(index_of(Side::k30))),
                ""});
  }
  return rule;
}

}  // namespace

void check_version(const toml::table& document) {
  if (const toml::node* const version = document.get("version");
      version != nullptr && version->value_or(0) != kVersion) {
    fail("{}: this release of Holm reads only version = {}, without quotes.", place_of(*version),
         kVersion);
  }
}

std::vector<PairRule> read_rules(const TomlTable& top) {
  std::vector<PairRule> rules;
  for (const std::string_view kind : {"allow", "deny"}) {
    for (const TomlTable& table : top.tables(kind, names("tile", "neighbour", "side"))) {
      rules.push_back(read_rule(table, kind == "allow"));
    }
  }
  return rules;
}

std::vector<Subset> read_subsets(const TomlTable& top) {
  std::vector<Subset> subsets;
  for (const auto& [name, modules] : top.entries("subsets")) {
    subsets.push_back(
        {name, texts_of(*modules, fmt::format("the subset \"{}\"", name)), place_of(*modules)});
  }
  return subsets;
}

void read_unset(const TomlTable& top, const Params& params) {
  for (const Param& param : params) {
    if (const std::string value = value_of(param); value.empty() || value == "false") {
      top.read(param);
    }
  }
}

}  // namespace holm
