// The same bits on every compiler, build type and vector target. A change to these hashes is a
// change to users' worlds: look at the pictures, and say so in the changelog.

#include <fmt/format.h>

#include <bit>

#include "base/hash.hpp"
#include "holm/forest_io.hpp"
#include "holm/recipe.hpp"
#include "holm/surface.hpp"
#include "support/problems.hpp"
#include "support/targets.hpp"

namespace holm::testing {
namespace {

std::vector<std::string> hashes() {
  std::vector<std::string> found;
  const auto add_map = [&](const TileModel& model, MapParams params, Order order = Order::kFewest) {
    params.solver.order = order;
    const TileMap map = TileGenerator(model).generate(params, 7).map;
    EXPECT_EQ(find_fault(model, map), std::nullopt);
    found.push_back(fmt::format("{:016x}", hash(map)));
  };
  const TileModel coast = load_tileset(example("coast/coast.toml"));
  add_map(coast, map_of({70, 40}));
  add_map(coast, map_of({20}), Order::kEntropy);
  add_map(coast, map_of({30}, true), Order::kRows);
  add_map(learn(load_sample(example("samples/dungeon.txt")), {3, 8}), map_of({48}, true));
  add_map(learn(load_sample(example("samples/garden.png")), {3, 2, true, true}), map_of({48}));
  add_map(learn(load_sample(example("samples/lagoon.png"))), map_of({48}, true));

  const IslandGenerator islands(load_own_kit());
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    found.push_back(fmt::format("{:016x}", hash(islands.generate({}, seed))));
  }

  TerrainParams land;
  land.size = {150, 97, 0};
  found.push_back(fmt::format("{:016x}", hash(TerrainGenerator(land).generate(7))));
  CaveParams cubes;
  cubes.size = {40, 12, 30};
  for (const CaveParams& cave : {CaveParams(), cubes}) {
    found.push_back(fmt::format("{:016x}", hash(CaveGenerator(cave).generate(7))));
  }

  const Forest forest(load_forest().recipe);
  const ChunkGround ground = forest.ground(7, {-3, 100'000});
  found.push_back(fmt::format(
      "{:016x}",
      hash_of(ground.texture.pixels, hash(forest.plants(7, {{-3, 100'000}, {-2, 100'001}})))));
  found.push_back(fmt::format("{:016x}", hash_of(scatter({}, {}, 7))));

  LoadParams bent;
  bent.grid = "irregular";
  const TileModel quads = load_tileset(example("coast/coast.toml"), bent);
  DesignParams rules;
  rules.share = {"deep=0.3"};
  rules.exits = {"road"};
  MapParams map = map_of({30, 20});
  const Design design = design_of(quads, map, rules);
  const TileMap designed = Designer(quads, map, design).generate(7).map;
  std::vector<std::uint32_t> bits;
  for (const Vec3 point : faces_of(designed).points) {
    bits.push_back(std::bit_cast<std::uint32_t>(point.x + 2 * point.z));
  }
  found.push_back(fmt::format("{:016x}", hash_of(bits, hash(designed))));

  const std::vector<std::string> small{"terrain.size=129"};
  found.push_back(fmt::format("{:016x}", Recipe(example("world.toml"), small).make(7).hash));
  const std::vector<Metric> hard{{"difficulty", 0.8}};
  found.push_back(fmt::format("{:016x}", Recipe(example("cavern/level.toml")).make(7, hard).hash));

  // Each width of domain, on both kinds of kernel.
  Random random(1);
  std::uint64_t combined = 0;
  for (const Tile tiles : {40U, 100U, 200U, 400U, 5000U}) {
    combined = hash_of(solved(Grid::square(20, 20), wang_rules(random, tiles, 2, 3), 7), combined);
    combined =
        hash_of(solved(Grid::cube({5, 10, 6}), wang_rules(random, tiles, 3, 2), 7), combined);
  }
  combined = hash_of(solved(Grid::square(64, 64, kTorus), colouring(3), 7), combined);
  found.push_back(fmt::format("{:016x}", combined));
  return found;
}

TEST(Golden, EveryVectorTargetGivesTheKnownHashes) {
  const std::vector<std::string> known{"536686bf3459457c", "e0e5df6548dca9db", "ae9c7b517d7e78fb",
                                       "7186f29c80e7dae9", "90326893256aea75", "017424145d744cf2",
                                       "a5843b8274eaf146", "511da4b154ee1379", "a18bd27708f009e5",
                                       "97f5b2dbe1ccfd10", "add1a8fa91a93386", "2fcf636b66759d4c",
                                       "869c137f84a32998", "c3dbeacede0f2b89", "054a394c04638d90",
                                       "0e3e586b01cb9f62", "03d88dfcc755a196", "7c8ec84a8c083678"};
  on_every_target([&] { EXPECT_EQ(hashes(), known); });
}

}  // namespace
}  // namespace holm::testing
