// A forest's recipe and plants as tables.

#include <cmath>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "formats/database.hpp"
#include "formats/forest_files.hpp"

namespace holm {
namespace {

/// The plants that each area is meant to have. The last two sum to its layer's count and to 1.
constexpr std::string_view kExpected = R"(
CREATE VIEW expected AS
SELECT a.area, a.layer, a.stand, v.kind, v.name AS variant,
  (v.height_min + v.height_max) / 2 AS height, (v.crown_radius_min + v.crown_radius_max) / 2 AS crown_radius,
  (v.crown_base_min + v.crown_base_max) / 2 AS crown_base, (v.trunk_radius_min + v.trunk_radius_max) / 2 AS trunk_radius,
  s.count * k.share * v.share AS count, k.share * v.share AS share
FROM area_layers a JOIN stands s ON s.name = a.stand JOIN stand_kinds k ON k.stand = a.stand JOIN variants v ON v.kind = k.kind
WHERE k.share * v.share > 0;
CREATE VIEW kinds AS
SELECT kind AS name, count(*) AS variants, sum(share * (height_min + height_max) / 2) AS height,
  sum(share * (crown_radius_min + crown_radius_max) / 2) AS crown_radius, sum(share * (crown_base_min + crown_base_max) / 2) AS crown_base,
  sum(share * (trunk_radius_min + trunk_radius_max) / 2) AS trunk_radius
FROM variants GROUP BY kind)";

/// The item's weight, as a share of those of all that `alike` accepts.
template <typename Item, typename Alike>
double share_of(const Item& item, const std::vector<Item>& all, const Alike& alike) {
  double total = 0;
  for (const Item& other : all) {
    total += alike(other) ? other.weight : 0;
  }
  return total > 0 ? item.weight / total : 0;
}

constexpr auto kAll = [](const auto& /*item*/) { return true; };

void add_variants(Database& database, const std::vector<Variant>& variants) {
  Database::Table table =
      database.create("variants",
                      "kind TEXT, name TEXT, weight REAL, share REAL, shape TEXT, mesh TEXT, "
                      "height_min REAL, height_max REAL, crown_radius_min REAL, "
                      "crown_radius_max REAL, crown_base_min REAL, crown_base_max REAL, "
                      "trunk_radius_min REAL, trunk_radius_max REAL, slope_min REAL, "
                      "slope_max REAL, altitude_min REAL, altitude_max REAL, moisture_min REAL, "
                      "moisture_max REAL, mask TEXT, avoid TEXT, clumping REAL");
  Database::Table properties =
      database.create("properties", "kind TEXT, variant TEXT, name TEXT, value");
  const auto low = [](const std::vector<double>& range) {
    return range.empty() ? std::nullopt : std::optional(range.front());
  };
  const auto high = [](const std::vector<double>& range) {
    return range.empty() ? std::nullopt : std::optional(range.back());
  };
  for (const Variant& one : variants) {
    table.add(one.kind, one.name, one.weight,
              share_of(one, variants, [&](const Variant& other) { return other.kind == one.kind; }),
              to_string(one.shape), one.mesh, low(one.height), high(one.height),
              low(one.crown_radius), high(one.crown_radius), low(one.crown_base),
              high(one.crown_base), low(one.trunk_radius), high(one.trunk_radius), low(one.slope),
              high(one.slope), low(one.altitude), high(one.altitude), low(one.moisture),
              high(one.moisture), one.mask, one.avoid, one.clumping);
    for (const auto& property : one.properties) {
      std::visit(
          [&](const auto& value) { properties.add(one.kind, one.name, property.first, value); },
          property.second);
    }
  }
}

void add_recipe(Database& database, const ForestRecipe& recipe) {
  const ForestParams& params = recipe.params;
  std::uint64_t maps =
      hash_of(recipe.heights.values, hash_of(recipe.moisture.values, hash(recipe.avoid)));
  for (const auto& [name, mask] : recipe.masks) {
    maps = hash_of(name, maps + hash(mask));
  }
  for (const Footprint& footprint : recipe.footprints) {
    maps = hash_bytes(std::as_bytes(std::span(&footprint, 1)), maps);
  }
  database
      .create("forest",
              "chunk REAL, world REAL, area_size REAL, relief REAL, overlap REAL, sea_level REAL, "
              "map_extent REAL, maps_hash TEXT")
      .add(params.chunk, params.world, params.area_size, params.relief, params.overlap,
           params.sea_level, params.map_extent, fmt::format("{:016x}", maps));
  Database::Table layers =
      database.create("layers", "name TEXT, position INTEGER, view_distance REAL");
  for (std::size_t index = 0; const ForestLayer& layer : recipe.layers) {
    layers.add(layer.name, index++, layer.view);
  }
  Database::Table grounds = database.create("grounds", "name TEXT, colour TEXT, patch REAL");
  for (const GroundKind& ground : recipe.grounds) {
    grounds.add(ground.name, ground.colour, ground.patch);
  }
  Database::Table areas =
      database.create("areas", "name TEXT, weight REAL, share REAL, hilliness REAL");
  Database::Table area_grounds =
      database.create("area_grounds", "area TEXT, ground TEXT, weight REAL, share REAL");
  Database::Table area_layers = database.create("area_layers", "area TEXT, layer TEXT, stand TEXT");
  for (const ForestArea& area : recipe.areas) {
    areas.add(area.name, area.weight, share_of(area, recipe.areas, kAll), area.hilliness);
    for (const Share& ground : area.ground) {
      area_grounds.add(area.name, ground.name, ground.weight, share_of(ground, area.ground, kAll));
    }
    for (const ForestArea::Filling& filling : area.layers) {
      area_layers.add(area.name, filling.layer, filling.stand);
    }
  }
  Database::Table stands =
      database.create("stands", "name TEXT, count REAL, evenness REAL, clumping REAL");
  Database::Table stand_kinds =
      database.create("stand_kinds", "stand TEXT, kind TEXT, weight REAL, share REAL");
  for (const Stand& stand : recipe.stands) {
    stands.add(stand.name, stand.count, stand.evenness, stand.clumping);
    for (const Share& kind : stand.kinds) {
      stand_kinds.add(stand.name, kind.name, kind.weight, share_of(kind, stand.kinds, kAll));
    }
  }
  add_variants(database, recipe.variants);
  database.run(std::string(kExpected));
}

}  // namespace

void write_forest_database(const BakedForest& baked, AtomicFile& file) {
  const ForestRecipe& recipe = baked.forest.recipe();
  Database database(file.temporary(), true);
  database.begin_whole_file();
  add_recipe(database, recipe);
  const auto [first, last] = baked.range;
  database
      .create("bake", "seed TEXT, first_x INTEGER, first_z INTEGER, last_x INTEGER, last_z INTEGER")
      .add(std::to_string(baked.seed), first.x, first.z, last.x, last.z);
  Database::Table statistics =
      database.create("statistics",
                      "area TEXT, layer TEXT, chunks INTEGER, asked REAL, density REAL, count_mean "
                      "REAL, count_min INTEGER, count_max INTEGER, ground REAL");
  for (const ForestStatistic& row : statistics_of(baked, false)) {
    statistics.add(row.area, row.layer, row.chunks, row.asked, row.density, row.count.mean,
                   row.count.least, row.count.most, row.ground);
  }
  Database::Table plants =
      database.create("plants",
                      "id INTEGER, layer TEXT, kind TEXT, x REAL, y REAL, z REAL, trunk_radius "
                      "REAL, crown_radius REAL, crown_base REAL, height REAL, "
                      "yaw REAL, variant TEXT, area TEXT, chunk_x INTEGER, chunk_z INTEGER");
  const auto exact = [](double metres) { return std::round(metres * 1000) / 1000; };
  for (std::size_t index = 0; index < baked.plants.size() &&
                              (index % 4096 != 0 || file.keep_going(index, baked.plants.size()));
       ++index) {
    const Plant& plant = baked.plants[index];
    const Variant& variant = recipe.variants[plant.variant];
    const ChunkKey chunk = baked.forest.chunk_at({plant.x, plant.z});
    plants.add(plant.id, recipe.layers[plant.layer].name, variant.kind, plant.x, exact(plant.y),
               plant.z, exact(plant.trunk_radius), exact(plant.crown_radius),
               exact(plant.crown_base), exact(plant.height), exact(plant.yaw), variant.name,
               recipe.areas[plant.area].name, chunk.x, chunk.z);
  }
  database.run("COMMIT");
}

void query(const std::filesystem::path& path, const std::string& sql, std::ostream& out) {
  const bool is_recipe = extension_of(path) == ".toml" || path == "default";
  const std::optional<Forest> forest =
      is_recipe ? std::optional(Forest(load_forest(path).recipe)) : std::nullopt;
  at_place(path.string(), [&] {
    if (std::error_code error; !is_recipe && !std::filesystem::is_regular_file(path, error)) {
      fail("there is no such file. A query takes a .db, a .toml recipe, or default.");
    }
    Database database(is_recipe ? Path() : path, is_recipe);
    if (forest) {
      add_recipe(database, forest->recipe());
    } else {
      database.check_version();
    }
    database.print_csv(sql, out);
  });
}

}  // namespace holm
