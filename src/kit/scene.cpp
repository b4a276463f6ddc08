#include "kit/scene.hpp"

#include "base/fail.hpp"
#include "kit/bending.hpp"
#include "mesh/geometry.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace kit {

Vec3 position_in(const TileMap& map, Cell cell) {
  const Vec3 size = map.legend->kit->cell;
  const auto row = static_cast<int>(cell) / map.size.width;
  const int x = static_cast<int>(cell) % map.size.width;
  const int y = map.cube ? row % map.size.height : 0;
  const int z = map.cube ? row / map.size.height : row;
  return {(static_cast<float>(x) + 0.5F) * size.x, static_cast<float>(y) * size.y,
          (static_cast<float>(z) + 0.5F) * size.z};
}

Instance instance_in(const TileMap& map, Cell cell) {
  const Kit& kit = *map.legend->kit;
  const Kit::Part& part = kit.tiles[map.cells[cell]];
  const Vec3 offset{static_cast<float>(part.offset[0]) * kit.cell.x,
                    static_cast<float>(part.offset[1]) * kit.cell.y,
                    static_cast<float>(part.offset[2]) * kit.cell.z};
  return {kit.modules[part.module].mesh, position_in(map, cell) - offset, part.orientation};
}

}  // namespace kit

Scene scene_of(const TileMap& map) {
  if (!map.legend || !map.legend->kit) {
    fail("Only a map made from a mesh kit has a scene.");
  }
  const Kit& kit = *map.legend->kit;
  Scene scene;
  scene.materials = kit.materials;
  if (map.surface) {
    scene.instances = kit::instances_on_surface(map);
    scene.floats = map.legend->tiling->kind == SurfaceKind::kSphere;
    return scene;
  }
  for (Cell cell = 0; cell < map.cells.size(); ++cell) {
    const Tile tile = map.cells[cell];
    if (kit.tiles[tile].leads && !kit.module_of(tile).mesh->triangles.empty()) {
      scene.instances.push_back(kit::instance_in(map, cell));
    }
  }
  return scene;
}

}  // namespace holm
