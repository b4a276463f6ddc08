#include "formats/kit_settings.hpp"

#include <algorithm>
#include <charconv>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/toml_rules.hpp"
#include "mesh/colour.hpp"

namespace holm {
namespace {

PieceSettings read_piece(const TomlTable& table) {
  static constexpr auto kUses = names("auto", "tile", "prop", "skip");
  if (table.find("name") == nullptr) {
    fail("{}: a [[module]] needs a name, a pattern or a list of them.", table.place());
  }
  const auto read_switch = [&](std::string_view key) {
    bool value = false;
    table.read({key, &value, ""});
    return table.find(key) != nullptr ? std::optional(value) : std::nullopt;
  };
  PieceSettings settings{texts_of(*table.find("name"), "name"),
                         table.number("weight"),
                         read_switch("turn"),
                         read_switch("mirror"),
                         read_switch("beside-itself"),
                         read_switch("beside-mirror"),
                         read_switch("overhang")};
  table.read({"use", Choice(&settings.use, kUses), ""});
  if (const toml::node* const tags = table.find("tags")) {
    settings.tags = texts_of(*tags, "tags");
  }
  settings.theme = table.text("theme").value_or("");
  settings.origin = table.place();
  return settings;
}

Rgba read_colour(const toml::node& node) {
  return at_place(place_of(node), [&] { return parse_colour(node.value_or(std::string())); });
}

Theme read_theme(const std::string& name, const TomlTable& table,
                 std::span<const Material> materials) {
  std::vector<std::string_view> known(materials.size());
  std::ranges::transform(materials, known.begin(), &Material::name);
  known.emplace_back("water");  // Holm's own, for a kit that has none.
  Theme theme{name};
  for (const auto& [pattern, colour] : table.entries("colours")) {
    if (std::ranges::none_of(known, std::bind_front(matches, pattern))) {
      fail("{}: no material is named \"{}\". {}", place_of(*colour), pattern,
           suggest(pattern, known));
    }
    theme.colours.emplace_back(pattern, read_colour(*colour));
  }
  return theme;
}

}  // namespace

void read_kit_settings(const toml::table& document, KitSource& kit, KitParams& params) {
  check_version(document);
  std::vector<std::string_view> keys{"version", "kit",     "module", "allow",
                                     "deny",    "subsets", "theme"};
  std::ranges::transform(describe(params), std::back_inserter(keys), &Param::name);
  const TomlTable top(document, keys);
  read_unset(top, describe(params));
  for (const TomlTable& table :
       top.tables("module", names("name", "weight", "turn", "mirror", "beside-itself",
                                  "beside-mirror", "overhang", "use", "tags", "theme"))) {
    kit.settings.push_back(read_piece(table));
  }
  kit.rules = read_rules(top);
  kit.subsets = read_subsets(top);
  for (const auto& [name, node] : top.entries("theme")) {
    kit.themes.push_back(read_theme(name, TomlTable(*node, names("colours")), kit.materials));
  }
}

}  // namespace holm
