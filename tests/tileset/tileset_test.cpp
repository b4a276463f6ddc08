#include <set>

#include "field/image_ops.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

using Names = std::set<std::string>;
constexpr std::uint32_t kEast = 0;
constexpr std::uint32_t kSouth = 2;
constexpr std::uint32_t kNorth = 3;

/// Each character's code is its grey.
Module drawn(std::string name, const std::vector<std::string>& rows) {
  Image image{rows.front().size(), rows.size(), {}};
  for (const std::uint32_t value : text_sample(rows).values) {
    const auto grey = static_cast<std::uint8_t>(value);
    image.pixels.push_back({grey, grey, grey, 255});
  }
  return {std::move(name), {image}};
}

Module with_sockets(std::string name, std::array<std::string, kSideCount> sockets) {
  Module module = drawn(std::move(name), {"z"});
  module.fit = Module::Fit::kSockets;
  module.sockets = std::move(sockets);
  return module;
}

Names beside(const TileModel& model, const std::string& name, std::uint32_t direction) {
  Names found;
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    for (const Tile other : model.rules.neighbours(tile, direction)) {
      if (model.tile_name(tile) == name) {
        found.insert(model.tile_name(other));
      }
    }
  }
  return found;
}

TEST(Tileset, FindsEachSymmetryAndSharesTheWeight) {
  const auto weights = [](const std::vector<std::string>& rows) {
    return compile_tileset({{drawn("a", rows)}}).rules.weights;
  };
  EXPECT_EQ(weights({" z ", "zzz", " z "}), std::vector(1, 1.0));
  EXPECT_EQ(weights({" z ", " z ", " z "}), std::vector(2, 0.5));
  EXPECT_EQ(weights({" z ", " zz", "   "}), std::vector(4, 0.25));
  EXPECT_EQ(weights({"zz ", " z ", "   "}), std::vector(8, 0.125));
}

TEST(Tileset, SwitchesLimitTheOrientations) {
  Tileset tileset{{drawn("a", {"zz ", " z ", "   "})}};
  TilesetParams params;
  params.mirror = false;
  EXPECT_EQ(compile_tileset(tileset, params).rules.tiles(), 4U);
  tileset.modules[0].turn = false;
  EXPECT_EQ(compile_tileset(tileset, params).rules.tiles(), 1U);
  EXPECT_EQ(compile_tileset(tileset).tile_name(1), "a 4");
}

TEST(Tileset, EdgesFitWithinTheToleranceAndAtTheSampledPoints) {
  TilesetParams params;
  params.turn = params.mirror = false;
  const Tileset tileset{{drawn("a", {"aaa", "aaa", "aaa"}), drawn("near", {"ddd", "ddd", "ddd"}),
                         drawn("speck", {" aa", "aaa", "aaa"})}};
  EXPECT_EQ(beside(compile_tileset(tileset, params), "a 0", kEast), (Names{"a 0", "near 0"}));
  params.edge_tolerance = 2;
  EXPECT_EQ(beside(compile_tileset(tileset, params), "a 0", kEast), Names{"a 0"});
  params.edge_samples = 1;
  EXPECT_EQ(beside(compile_tileset(tileset, params), "a 0", kEast), (Names{"a 0", "speck 0"}));
}

TEST(Tileset, SocketsThatSpellOutTheEdgesGiveTheSameRulesAsThePixels) {
  Random random(1);
  Tileset by_pixels;
  Tileset by_sockets;
  for (int index = 0; index < 12; ++index) {
    std::vector<std::string> rows(3, "aaa");
    for (std::size_t pixel = 0; pixel < 9; ++pixel) {
      rows[pixel / 3][pixel % 3] = random.below(2) == 0 ? 'a' : 'z';
    }
    const auto across = [&](std::size_t y) {
      return std::string{rows[y][0], ' ', rows[y][1], ' ', rows[y][2]};
    };
    const auto down = [&](std::size_t x) {
      return std::string{rows[0][x], ' ', rows[1][x], ' ', rows[2][x]};
    };
    by_pixels.modules.push_back(drawn(std::to_string(index), rows));
    Module& module = by_sockets.modules.emplace_back(by_pixels.modules.back());
    module.fit = Module::Fit::kSockets;
    module.sockets = {down(2), across(0), down(0), across(2)};
  }
  const TileModel expected = compile_tileset(by_pixels);
  const TileModel actual = compile_tileset(by_sockets);
  ASSERT_EQ(actual.rules.tiles(), expected.rules.tiles());
  for (Tile tile = 0; tile < actual.rules.tiles(); ++tile) {
    for (std::uint32_t direction = 0; direction < 4; ++direction) {
      EXPECT_TRUE(std::ranges::equal(actual.rules.neighbours(tile, direction),
                                     expected.rules.neighbours(tile, direction)));
    }
  }
}

TEST(Tileset, RulesTurnWithTheirTileAndADenyWins) {
  Tileset tileset{
      {with_sockets("door", {"x", "", "x", "x"}), with_sockets("hall", {"x", "x", "x", "x"})}};
  tileset.rules = {{false, {"d*"}, {"door"}},
                   {true, {"door"}, {"*"}, Side::kNorth},
                   {false, {"door"}, {"hall"}, Side::kSouth}};
  const TileModel model = compile_tileset(tileset);
  EXPECT_EQ(beside(model, "door 0", kNorth), Names{"hall 0"});
  EXPECT_EQ(beside(model, "door 0", kSouth), Names{});
  EXPECT_EQ(beside(model, "door 1", kEast), Names{});
  EXPECT_EQ(findings_of(model),
            std::vector<std::string>{"No tile fits \"door\" on these sides: south."});
}

TEST(Tileset, AMistypedSocketIsPointedOut) {
  const auto plain = [](const char* name, const char* socket) {
    return with_sockets(name, {socket, socket, socket, socket});
  };
  EXPECT_EQ(
      findings_of(compile_tileset(
          {{plain("house", "Land"), plain("grass", "land"), plain("tree", "land")}})),
      std::vector<std::string>{
          "No map can have both \"grass\" and any of: house. Compare their sockets or edges."});
}

TEST(Tileset, TilesThatMustNotTurnHaveSeparateRulesAboveAndBelow) {
  Tileset tileset{
      {with_sockets("sky", {"s", "", "s", ""}), with_sockets("soil", {"g", "", "g", ""})}};
  tileset.rules = {{true, {"soil"}, {"sky"}, Side::kNorth}};
  tileset.modules[0].turn = tileset.modules[1].turn = false;
  const TileModel model = compile_tileset(tileset);
  EXPECT_EQ(beside(model, "soil 0", kNorth), Names{"sky 0"});
  EXPECT_EQ(beside(model, "soil 0", kSouth), Names{});
}

TEST(Tileset, UpAndDownSocketsMakeACubeGridWhoseSecondAxisIsUp) {
  const Tileset tileset{{with_sockets("floor", {"f", "f", "f", "f", "top", ""}),
                         with_sockets("roof", {"r", "r", "r", "r", "", "top"})}};
  const TileGenerator generator(compile_tileset(tileset));
  const TileMap map = generator.generate(map_of({3, 2, 4}), 1).map;
  ASSERT_EQ(map.layers(), 2U);
  EXPECT_EQ(map.legend->label(map.row(0, 3)[2]), "floor 0");
  EXPECT_EQ(map.legend->label(map.row(1, 0)[1]), "roof 0");
  EXPECT_EQ(generator.generate(map_of({3, 3, 4}), 1).status, Status::kImpossible);
  EXPECT_TRUE(fails_with("WxHxD", [&] { return generator.generate(map_of({3, 2}), 1); }));
}

TEST(Tileset, FaultsAreNamed) {
  Tileset tileset{{drawn("grass", {"aa", "aa"}), drawn("wide", {"aaa", "aaa"})}};
  const auto compile = [&] { return compile_tileset(tileset); };
  EXPECT_TRUE(fails_with("\"wide\" is 3x2 pixels, but \"grass\" is 2x2", compile));
  tileset.modules[1] = tileset.modules[0];
  EXPECT_TRUE(fails_with("a second tile is named \"grass\"", compile));
  tileset.modules.pop_back();
  tileset.rules = {{true, {"gras"}, {"grass"}, {}, "set.toml:4"}};
  EXPECT_TRUE(
      fails_with("set.toml:4: no tile is named \"gras\". Did you mean \"grass\"?", compile));
  tileset.rules = {{true, {"grass 8"}, {"grass"}}};
  EXPECT_TRUE(fails_with("from 0 to 7", compile));
}

TEST(Pictures, ResizingKeepsPixelArtSharpAndIgnoresTheHueOfTransparency) {
  const Rgba red{200, 0, 0, 255};
  const Rgba clear{0, 255, 0, 0};
  const Atlas atlas{2, 1, {red, clear}};
  EXPECT_EQ(resized(atlas, 4, 1).pixels, (std::vector<Rgba>{red, red, {}, {}}));
  EXPECT_EQ(resized(atlas, 1, 1).pixels, (std::vector<Rgba>{{200, 0, 0, 128}}));
}

}  // namespace
}  // namespace holm::testing
