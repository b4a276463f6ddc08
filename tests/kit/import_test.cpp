#include <map>
#include <set>

#include "mesh/geometry.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

using Names = std::set<std::string>;
enum Paint : std::uint8_t { kGrass, kRoad, kRiver };
constexpr std::uint32_t kEast = 0;

/// The corners go anticlockwise, seen from the front.
void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners, std::uint32_t material = kGrass) {
  const Vec3 normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const auto corner = [&](std::size_t index) { return Vertex{corners[index], normal}; };
  mesh.triangles.push_back({{corner(0), corner(1), corner(2)}, material});
  mesh.triangles.push_back({{corner(0), corner(2), corner(3)}, material});
}

/// A surface 2 deep that runs from west to east through the points (x, y), painted by stretch.
Mesh ribbon(std::string name, const std::vector<std::array<float, 2>>& profile,
            const std::vector<Paint>& paints = {}) {
  Mesh mesh{std::move(name), {}};
  for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
    const auto [x, y] = profile[i];
    const auto [to_x, to_y] = profile[i + 1];
    add_quad(mesh, {{{x, y, -1}, {x, y, 1}, {to_x, to_y, 1}, {to_x, to_y, -1}}},
             i < paints.size() ? paints[i] : kGrass);
  }
  return mesh;
}

Mesh ground(std::string name, float y = 0.2F) { return ribbon(std::move(name), {{-1, y}, {1, y}}); }

Mesh lane(std::string name, Paint paint) {
  return ribbon(std::move(name), {{-1, 0.2F}, {-0.3F, 0.2F}, {0.3F, 0.2F}, {1, 0.2F}},
                {kGrass, paint});
}

Mesh with_box(Mesh mesh, Vec3 low, Vec3 high, bool bottom = true) {
  add_quad(mesh,
           {{{low.x, high.y, low.z}, {low.x, high.y, high.z}, high, {high.x, high.y, low.z}}});
  const std::array<Vec3, 4> base{
      low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}};
  const Vec3 up{0, high.y - low.y, 0};
  for (std::size_t i = 0; i < 4; ++i) {
    add_quad(mesh, {base[i], base[(i + 1) % 4], base[(i + 1) % 4] + up, base[i] + up}, kRoad);
  }
  if (bottom) {
    add_quad(mesh, {base[3], base[2], base[1], base[0]}, kRoad);
  }
  return mesh;
}

Mesh moved(Mesh mesh, Vec3 by, int orientation = 0) {
  for (Triangle& triangle : mesh.triangles) {
    triangle = placed(triangle, {nullptr, by, orientation});
  }
  return mesh;
}

KitSource kit_of(std::vector<Mesh> pieces) {
  return {std::move(pieces),
          {{"grass", {0.1F, 0.6F, 0.1F, 1}},
           {"road", {0.3F, 0.3F, 0.3F, 1}},
           {"river", {0.1F, 0.2F, 0.8F, 1}}}};
}

TileModel as_cubes(KitSource source, KitParams params = {}) {
  TilesetParams tileset;
  tileset.grid = GridKind::kCube;
  params.cell = {2};
  params.corner = {-1, 0, -1};
  return compile_kit(std::move(source), tileset, params);
}

Names beside(const TileModel& model, const std::string& name, std::uint32_t direction) {
  Names found;
  for (const Tile other : model.rules.neighbours(model.tile_named(name), direction)) {
    found.insert(model.tile_name(other));
  }
  return found;
}

TEST(KitImport, ComparesShapesNotVerticesOnOpenAndClosedMeshes) {
  const TileModel model = compile_kit(kit_of(
      {ground("open"), ribbon("divided", {{-1, 0.2F}, {-0.1F, 0.2F}, {0.45F, 0.203F}, {1, 0.2F}}),
       with_box({"solid", {}}, {-1, 0, -1}, {1, 0.2F, 1}),
       with_box({"bottomless", {}}, {-1, -0.1F, -1}, {1, 0.2F, 1}, false),
       with_box(ground("lamp"), {0.9F, 0.2F, 0}, {1, 1.5F, 0.1F}), ground("higher", 0.25F)}));
  Names modules;
  for (const std::string& name : beside(model, "open", kEast)) {
    modules.insert(name.substr(0, name.find(' ')));
  }
  EXPECT_EQ(modules, (Names{"open", "divided", "solid", "bottomless", "lamp"}));
}

TEST(KitImport, RoadsMeetRoadsAndRiversRiversAndDuplicateTurnsAreDropped) {
  const TileModel model =
      compile_kit(kit_of({ground("grass"), lane("road", kRoad), lane("river", kRiver)}));
  EXPECT_EQ(model.rules.tiles(), 5U);
  EXPECT_EQ(beside(model, "road 1", kEast), Names{"road 1"});
  EXPECT_EQ(beside(model, "road 0", kEast), (Names{"grass 0", "road 0", "river 0"}));
}

TEST(KitImport, AnUnevenSideFitsOnlyItsMirrorImage) {
  const TileModel model =
      compile_kit(kit_of({ribbon("slope", {{-1, 0}, {1, 0.6F}}), ground("low", 0)}));
  EXPECT_EQ(beside(model, "slope 1", kEast), Names{"slope 1"});
  EXPECT_EQ(beside(model, "slope 0", kEast), Names{"slope 2"});
}

TEST(KitImport, InfersTheCellAndLeavesPropsOut) {
  const Vec3 corner_at_origin{1, 0, -1};
  const TileModel model =
      compile_kit(kit_of({moved(ground("a"), corner_at_origin),
                          moved(lane("b", kRoad), corner_at_origin + Vec3{6, 0, 4}),
                          with_box({"crate", {}}, {0.8F, 0, -1.2F}, {1.2F, 0.4F, -0.8F})}));
  const Kit& kit = *model.legend->kit;
  EXPECT_EQ(kit.cell.x, 2);
  EXPECT_EQ(kit.corner.x, 0);
  ASSERT_EQ(kit.props.size(), 1U);
  EXPECT_EQ(kit.props[0].name(), "crate");
  EXPECT_EQ(beside(model, "a", kEast), (Names{"a 0", "b 0"}));
}

TEST(KitImport, APropFarFromTheOriginIsBroughtBackAndOneNearItStays) {
  const TileModel model = compile_kit(
      kit_of({ground("a"), ground("b"), with_box({"far", {}}, {40, 6, 10}, {40.5F, 6.5F, 10.5F}),
              with_box({"near", {}}, {0, 0, 0}, {0.5F, 0.5F, 0.5F})}));
  const std::vector<Kit::Module>& props = model.legend->kit->props;
  ASSERT_EQ(props.size(), 2U);
  EXPECT_EQ(length(bounds_of(props[0].mesh->triangles).low - Vec3{-0.25F, 0, -0.25F}), 0);
  EXPECT_EQ(length(bounds_of(props[1].mesh->triangles).low), 0);
}

TEST(KitImport, InfersTheHeightFromOpenWallsAndNotFromRidges) {
  const auto kit_with = [](const Mesh& one, const Mesh& other) {
    return compile_kit(kit_of({ground("a"), one, one, other, other}));
  };
  const Mesh lip = ribbon("lip", {{0, 0}, {0, 0.2F}, {1, 0.2F}});
  const TileModel walls = kit_with(ribbon("foot", {{-1, 0.2F}, {0, 0.2F}, {0, 1.25F}}), lip);
  EXPECT_TRUE(walls.cube());
  EXPECT_EQ(walls.legend->kit->cell.y, 1.25F);
  EXPECT_FALSE(kit_with(ribbon("roof", {{-1, 0.2F}, {0, 1.25F}, {1, 0.2F}}), lip).cube());
}

TEST(KitImport, APieceOfTwoCellsIsPlacedWholeAndAnOverhangIsOneCell) {
  KitSource source = kit_of(
      {ground("a"), ground("b"),
       with_box(ribbon("hall", {{-2, 0.2F}, {2, 0.2F}}), {-1.5F, 0.2F, -0.5F}, {0.7F, 1, 0.5F}),
       with_box(ground("eave"), {-1, 1, -1}, {1.3F, 1.1F, 1})});
  source.rules = {{true, {"hall"}, {"*"}}};
  const TileGenerator generator(compile_kit(source));
  const Kit& kit = *generator.model().legend->kit;
  EXPECT_EQ(kit.modules[2].cells.size(), 2U);
  EXPECT_EQ(kit.modules[3].cells.size(), 1U);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const TileMap map = generator.generate(map_of({7, 6}), seed).map;
    const Scene scene = scene_of(map);
    const auto halls = std::ranges::count(scene.instances, kit.modules[2].mesh, &Instance::mesh);
    EXPECT_GT(halls, 0);
    EXPECT_EQ(std::ssize(scene.instances) + halls, 42);
    std::set<std::pair<float, float>> covered;
    for (const Instance& instance : scene.instances) {
      for (const float x :
           instance.mesh == kit.modules[2].mesh ? std::vector{0.0F, 2.0F} : std::vector{0.0F}) {
        const Vec3 middle = instance.position +
                            orient(Vec3{x, 0, 0}, static_cast<Orientation>(instance.orientation));
        EXPECT_TRUE(middle.x > 0 && middle.x < 14 && middle.z > 0 && middle.z < 12);
        covered.emplace(middle.x, middle.z);
      }
    }
    EXPECT_EQ(covered.size(), 42U);
  }
}

TEST(KitImport, AMergedMeshIsCutIntoItsDistinctPieces) {
  Mesh merged{"all", {}};
  for (const Mesh& piece :
       {ground(""), moved(lane("", kRoad), {4, 0, 0}), moved(lane("", kRoad), {8, 0, 0}, 1),
        moved(ribbon("", {{-1, 0.2F}, {3, 0.2F}}), {0, 0, 6})}) {
    merged.triangles.insert(merged.triangles.end(), piece.triangles.begin(), piece.triangles.end());
  }
  const TileModel model = compile_kit(kit_of({merged}));
  std::map<std::string, std::size_t> cells;
  for (const Kit::Module& module : model.legend->kit->modules) {
    cells[module.name()] = module.cells.size();
  }
  EXPECT_EQ(cells, (std::map<std::string, std::size_t>{
                       {"all_0_0_0", 1}, {"all_0_0_3", 2}, {"all_2_0_0", 1}}));
}

KitSource cliff_kit() {
  return kit_of({ground("flat"), ribbon("foot", {{-1, 0.2F}, {0.3F, 0.2F}, {0.3F, 2}}),
                 ribbon("lip", {{0.3F, 0}, {0.3F, 0.2F}, {1, 0.2F}})});
}

TEST(KitImport, AnEmptyFaceBordersOnlyAirOrFillUnlessAsked) {
  const TileModel model = as_cubes(cliff_kit());
  EXPECT_EQ(beside(model, "foot", kEast), Names{"fill 0"});
  EXPECT_EQ(beside(model, "lip", 1), Names{"air 0"});
  EXPECT_EQ(beside(model, "foot", 2), (Names{"lip 0"}));
  EXPECT_EQ(beside(model, "flat", 3), Names{"fill 0"});
  KitParams params;
  params.empty_faces_meet = true;
  EXPECT_TRUE(beside(as_cubes(cliff_kit(), params), "foot", kEast).contains("foot 2"));
}

TEST(KitImport, SettingsKeepAModuleFromItselfOrItsMirror) {
  KitSource source =
      kit_of({ground("grass"), with_box(ground("tree"), {0.2F, 0.2F, 0.5F}, {0.4F, 1, 0.7F})});
  source.settings = {{.names = {"t*"}, .weight = 4, .beside_mirror = false}};
  const TileModel model = compile_kit(source);
  EXPECT_EQ(model.rules.weights[model.tile_named("tree")], 0.5);
  EXPECT_EQ(beside(model, "tree", kEast).size(), 8U);
  EXPECT_FALSE(beside(model, "tree", kEast).contains("tree 4"));
  EXPECT_FALSE(beside(model, "tree", 2).contains("tree 6"));
  source.settings[0].beside_itself = false;
  EXPECT_EQ(beside(compile_kit(source), "tree", kEast), Names{"grass 0"});
  source.settings[0].names = {"bush"};
  EXPECT_TRUE(fails_with("no tile is named \"bush\"", [&] { return compile_kit(source); }));
}

TEST(KitImport, WalkableAreasFollowSlopeHeadroomAndWalls) {
  const TileModel model = as_cubes(
      kit_of({ground("flat"), with_box(ground("fence"), {-0.02F, 0.2F, -1}, {0.02F, 0.7F, 1}),
              with_box(ground("bridge"), {-1, 1.3F, -0.4F}, {1, 1.4F, 0.4F}),
              with_box(ground("low bridge"), {-1, 0.8F, -0.4F}, {1, 0.9F, 0.4F}),
              ribbon("ramp", {{-1, 0.2F}, {1, 1.6F}}),
              ribbon("steep", {{-1, 0.2F}, {-0.3F, 0.2F}, {0.3F, 1.6F}, {1, 1.6F}}),
              ribbon("stairs", {{-1, 0.2F}, {2.6F, 2.2F}, {3, 2.2F}})}));
  std::map<std::string, std::size_t> areas;
  for (const Kit::Module& module : model.legend->kit->modules) {
    areas[module.name()] = module.areas.size();
  }
  EXPECT_EQ(areas, (std::map<std::string, std::size_t>{{"flat", 1},
                                                       {"fence", 2},
                                                       {"bridge", 2},
                                                       {"low bridge", 3},
                                                       {"ramp", 1},
                                                       {"steep", 2},
                                                       {"stairs", 1},
                                                       {"air", 0},
                                                       {"fill", 0}}));
}

TEST(KitImport, AKitThatCannotMakeAnIslandSaysWhatItLacks) {
  EXPECT_TRUE(fails_with("lacks a shore", [] {
    return IslandGenerator(as_cubes(kit_of({ground("a"), lane("b", kRoad)})));
  }));
  KitSource source = cliff_kit();
  source.pieces.erase(source.pieces.begin());
  EXPECT_TRUE(fails_with("a plot for a house", [&] { return IslandGenerator(as_cubes(source)); }));
}

}  // namespace
}  // namespace holm::testing
