#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/forest_files.hpp"
#include "formats/heightmaps.hpp"
#include "formats/mesh_reader.hpp"
#include "formats/named_tables.hpp"
#include "holm/forest_io.hpp"
#include "holm/io.hpp"
#include "mesh/colour.hpp"

namespace holm {

namespace {

using Chain = NamedTables::Chain;

/// Reads each table of the chain into the fields, and then calls `more` with it for the other keys.
template <typename More>
void read_chain(const Chain& chain, const Params& params, std::vector<std::string_view> other_keys,
                const More& more) {
  std::ranges::transform(params, std::back_inserter(other_keys), &Param::name);
  for (const toml::node* const node : chain) {
    const TomlTable table(*node, other_keys);
    for (const Param& param : params) {
      table.read(param);
      if (table.find(param.name) == nullptr) {
        continue;
      }
      at_place(fmt::format("{}: {}", place_of(*table.find(param.name)), param.name), [&] {
        if (const auto* const range = std::get_if<std::vector<double>*>(&param.field)) {
          check_plant_range(param.name, **range);
        } else if (param.name == "colour" || param.name == "bark") {
          parse_colour(value_of(param));
        }
      });
    }
    more(table);
  }
}

/// `{ oak = 3, pine = 1 }` changes those weights and keeps the others. A name, or a list of them,
/// is all that there are.
void read_shares(const TomlTable& table, std::string_view key, std::vector<Share>& shares) {
  const toml::node* const node = table.find(key);
  if (node != nullptr && !node->is_table()) {
    shares.clear();
    for (const std::string& name : texts_of(*node, key)) {
      shares.push_back({name, 1, fmt::format("{}: {}", place_of(*node), key)});
    }
    return;
  }
  for (const auto& [name, value] : table.entries(key)) {
    if (!value->is_number()) {
      fail("{}: {}: the weight of \"{}\" must be a number, with no quotes.", place_of(*value), key,
           name);
    }
    const Share share{name, value->value_or(-1.0), fmt::format("{}: {}", place_of(*value), key)};
    const auto earlier = std::ranges::find(shares, name, &Share::name);
    (earlier != shares.end() ? *earlier : shares.emplace_back()) = share;
  }
}

Property property_of(const toml::node& node, const std::string& name) {
  if (node.is_boolean()) {
    return node.value_or(false);
  }
  if (node.is_string()) {
    return node.value_or(std::string());
  }
  if (!node.is_number() || !std::isfinite(node.value_or(HUGE_VAL))) {
    fail("{}: the property \"{}\" must be a number, text, true or false.", place_of(node), name);
  }
  return node.value_or(0.0);
}

class Loader {
 public:
  explicit Loader(const Path& path)
      : tables_(path, "forest",
                names("layer", "area", "stand", "ground", "kind", "variant", "mask", "footprint"),
                own_forest_toml(), loaded_.files),
        meshes_(kit_, loaded_.files) {}

  LoadedForest load() {
    ForestRecipe& recipe = loaded_.recipe;
    read_forest();
    read_layers();
    for (const std::string& name : tables_.names_of("ground")) {
      read_named("ground", recipe.grounds.emplace_back(GroundKind{name}), {},
                 [](const TomlTable&) {});
    }
    for (const std::string& name : tables_.names_of("stand")) {
      Stand& stand = recipe.stands.emplace_back(Stand{name});
      read_named("stand", stand, {"kinds"},
                 [&](const TomlTable& table) { read_shares(table, "kinds", stand.kinds); });
    }
    for (const std::string& name : tables_.names_of("footprint")) {
      read_chain(tables_.chain_of("footprint", name), describe(recipe.footprints.emplace_back()),
                 {"extends"}, [](const TomlTable&) {});
    }
    for (const std::string& name : tables_.names_of("mask")) {
      read_chain(tables_.chain_of("mask", name), {}, {"file"}, [&](const TomlTable& table) {
        read_file_of(table, "file",
                     [&](const Path& path) { recipe.masks[name] = load_mask(path); });
      });
      if (!recipe.masks.contains(name)) {
        fail("{}: the mask \"{}\" needs a file, such as file = \"mask.png\".",
             place_of(*tables_.chain_of("mask", name).back()), name);
      }
    }
    std::ranges::for_each(tables_.names_of("area"), std::bind_front(&Loader::read_area, this));
    read_kinds();
    note_unused();
    loaded_.models.materials = std::move(kit_.materials);
    return std::move(loaded_);
  }

 private:
  template <typename Item, typename More>
  void read_named(std::string_view type, Item& item, std::vector<std::string_view> other_keys,
                  const More& more) {
    const Chain chain = tables_.chain_of(type, item.name);
    other_keys.emplace_back("extends");
    read_chain(chain, describe(item), other_keys, more);
    item.origin = place_of(*chain.back());
  }

  template <typename Read>
  void read_file_of(const TomlTable& table, std::string_view key, const Read& read) {
    if (const std::optional<std::string> name = table.text(key); name && !name->empty()) {
      at_place(fmt::format("{}: {}", place_of(*table.find(key)), key), [&] {
        read(Path(loaded_.files.emplace_back(NamedTables::file_named(*table.find(key), *name))));
      });
    }
  }

  void read_forest() {
    ForestRecipe& recipe = loaded_.recipe;
    std::vector<double> range;
    Params params = describe(recipe.params);
    params.push_back({"heightmap-range", &range, "", "", -1e5, 1e5});
    Heightmap map;
    read_chain(tables_.single(), params, {"heightmap", "moisture-map"}, [](const TomlTable&) {});
    read_chain(tables_.single(), params, {"heightmap", "moisture-map"},
               [&, whole_range = range](const TomlTable& table) {
                 read_file_of(table, "heightmap", [&](const Path& path) {
                   map = load_heightmap(path, whole_range);
                   loaded_.files.push_back(range_file_of(path));
                 });
                 read_file_of(table, "moisture-map", [&](const Path& path) {
                   recipe.moisture = load_heightmap(path, std::array{0.0, 1.0}).heights;
                 });
               });
    recipe.heights = std::move(map.heights);
    recipe.params.sea_level = recipe.params.sea_level ? recipe.params.sea_level : map.sea_level;
    recipe.params.map_extent = recipe.params.map_extent ? recipe.params.map_extent : map.extent;
  }

  /// In the order of the files, but for those that say which they come before.
  void read_layers() {
    std::vector<ForestLayer>& layers = loaded_.recipe.layers;
    for (const std::string& name : tables_.names_of("layer")) {
      ForestLayer layer{name};
      auto place = layers.end();
      read_chain(
          tables_.chain_of("layer", name), describe(layer), {"extends", "before"},
          [&](const TomlTable& table) {
            if (const std::optional<std::string> lower = table.text("before")) {
              place = std::ranges::find(layers, *lower, &ForestLayer::name);
              if (place == layers.end()) {
                fail("{}: before must name a layer that is written earlier, and \"{}\" is not.",
                     place_of(*table.find("before")), *lower);
              }
            }
          });
      layers.insert(place, layer);
    }
  }

  void read_area(const std::string& name) {
    ForestArea& area = loaded_.recipe.areas.emplace_back(ForestArea{name});
    read_named("area", area, {"ground", "layers"}, [&](const TomlTable& table) {
      read_shares(table, "ground", area.ground);
      for (const auto& [layer, stand] : table.entries("layers")) {
        const std::string origin = place_of(*stand) + ": layers";
        (void)tables_.chain_of("layer", layer, origin);
        if (!stand->is_string()) {
          fail("{}: {} must be the name of a stand in quotes, or \"\" for none.", origin, layer);
        }
        area.layers.erase(
            std::ranges::remove(area.layers, layer, &ForestArea::Filling::layer).begin(),
            area.layers.end());
        if (!stand->as_string()->get().empty()) {
          area.layers.push_back({layer, stand->as_string()->get(), origin});
        }
      }
    });
  }

  void read_variant(const Chain& chain, Variant& variant, std::string_view other_key) {
    read_chain(chain, describe(variant), {"extends", "properties", other_key},
               [&](const TomlTable& table) {
                 for (const auto& [name, value] : table.entries("properties")) {
                   variant.properties[name] = property_of(*value, name);
                 }
                 read_file_of(table, "mesh", [&](const Path& path) {
                   if (!loaded_.models.meshes.contains(variant.mesh)) {
                     meshes_.read(path, true);
                     if (kit_.pieces.empty()) {
                       fail("{} has no triangles.", path.string());
                     }
                     loaded_.models.meshes[variant.mesh] = std::move(kit_.pieces.back());
                     kit_.pieces.clear();
                   }
                 });
               });
    variant.origin = place_of(*chain.back());
  }

  /// A table that nothing refers to is most likely a misspelt change to another.
  void note_unused() {
    ForestRecipe& recipe = loaded_.recipe;
    std::set<std::pair<std::string_view, std::string>> used;
    for (const Stand& stand : recipe.stands) {
      std::ranges::for_each(stand.kinds,
                            [&](const Share& kind) { used.emplace("kind", kind.name); });
    }
    for (const ForestArea& area : recipe.areas) {
      std::ranges::for_each(area.layers,
                            [&](const auto& filling) { used.emplace("stand", filling.stand); });
      std::ranges::for_each(area.ground,
                            [&](const Share& ground) { used.emplace("ground", ground.name); });
    }
    for (const std::string_view type : names("kind", "stand", "ground")) {
      const std::vector<std::string> all = tables_.names_of(type);
      std::vector<std::string_view> known;
      std::set<const toml::node*> reached;
      for (const std::string& name : all) {
        if (used.contains({type, name})) {
          known.emplace_back(name);
          std::ranges::copy(tables_.chain_of(type, name), std::inserter(reached, reached.end()));
        }
      }
      for (const std::string& name : all) {
        const toml::node* const table = tables_.chain_of(type, name).back();
        if (!reached.contains(table) && !place_of(*table).starts_with("default:")) {
          recipe.notes.push_back(fmt::format("{}: nothing uses the {} \"{}\". {}", place_of(*table),
                                             type, name, suggest(name, known)));
        }
      }
    }
  }

  /// A kind is its variants, each of which starts as the kind is; or without any, it is its own.
  void read_kinds() {
    std::multimap<std::string, std::string> by_kind;
    for (const std::string& name : tables_.names_of("variant")) {
      const Chain chain = tables_.chain_of("variant", name);
      const toml::node* kind = nullptr;
      for (const toml::node* const table : chain) {
        kind = table->as_table()->contains("kind") ? table->as_table()->get("kind") : kind;
      }
      if (kind == nullptr || !kind->is_string()) {
        fail("{}: the variant \"{}\" needs a kind, such as kind = \"oak\".",
             place_of(*chain.back()), name);
      }
      (void)tables_.chain_of("kind", kind->as_string()->get(), place_of(*kind) + ": kind");
      by_kind.emplace(kind->as_string()->get(), name);
    }
    for (const std::string& name : tables_.names_of("kind")) {
      Variant kind{name, name};
      const Chain chain = tables_.chain_of("kind", name);
      read_variant(chain, kind, "extends");
      if (const toml::node* const weight = chain.back()->as_table()->get("weight")) {
        fail("{}: weight: a kind has its weight in each stand, as in kinds = {{ {} = 3 }}.",
             place_of(*weight), name);
      }
      const auto [first, end] = by_kind.equal_range(name);
      if (first == end) {
        loaded_.recipe.variants.push_back(kind);
      }
      for (auto entry = first; entry != end; ++entry) {
        Variant& variant = loaded_.recipe.variants.emplace_back(kind);
        variant.name = entry->second;
        read_variant(tables_.chain_of("variant", variant.name), variant, "kind");
      }
    }
  }

  LoadedForest loaded_;
  NamedTables tables_;
  KitSource kit_;
  MeshReader meshes_;
};

}  // namespace

LoadedForest load_forest(const std::filesystem::path& path) { return Loader(path).load(); }

}  // namespace holm
