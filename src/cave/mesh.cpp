// Surface nets (Gibson, 1998): a quad for each face between rock and air, whose corners then move
// to where a blurred copy of the rock is half full.

#include <unordered_map>

#include "base/fail.hpp"
#include "holm/cave.hpp"
#include "holm/random.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "mesh/indexed.hpp"

namespace holm {
namespace {

/// x, up and z. The corner of this number is the cell's lowest north-west one.
using Place = std::array<int, 3>;

constexpr int kWallHeight = 3;

class Mesher {
 public:
  explicit Mesher(const Cave& cave)
      : walls_(&cave.walls),
        flat_(cave.walls.layers() == 1),
        open_sides_(!cave.entrance),
        size_{static_cast<int>(cave.walls.width()),
              flat_ ? kWallHeight : static_cast<int>(cave.walls.layers()),
              static_cast<int>(cave.walls.rows())},
        east_(cave.x),
        south_(cave.y) {}

  IndexedMesh build() {
    for (int up = flat_ ? -1 : 0; up < size_[1]; ++up) {
      for (int z = 0; z < size_[2]; ++z) {
        for (int x = 0; x < size_[0]; ++x) {
          add_faces({x, up, z});
        }
      }
    }
    set_smooth_normals(mesh_);
    for (Vertex& vertex : mesh_.vertices) {
      vertex.colour = colour_of(vertex);
    }
    return std::move(mesh_);
  }

 private:
  /// Beyond the sides, the nearest cell goes on.
  [[nodiscard]] bool solid(Place cell) const {
    if (flat_ && (cell[1] < 0 || cell[1] >= kWallHeight)) {
      return cell[1] < 0;
    }
    const auto inside = [&](std::size_t axis) {
      return static_cast<std::size_t>(std::clamp(cell[axis], 0, size_[axis] - 1));
    };
    return walls_->at(inside(0), inside(2), flat_ ? 0 : inside(1));
  }

  void add_faces(Place cell) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Place corner = cell;
      ++corner[axis];
      if (solid(cell) == solid(corner)) {
        continue;
      }
      // Anticlockwise, seen from the air.
      const std::size_t first = (axis + (solid(cell) ? 1 : 2)) % 3;
      const std::size_t second = 3 - axis - first;
      std::array<std::uint32_t, 4> quad{};
      for (std::size_t turn = 0; turn < 4; ++turn) {
        quad[turn] = vertex_at(corner);
        corner[turn % 2 == 0 ? first : second] += turn < 2 ? 1 : -1;
      }
      mesh_.indices.insert(mesh_.indices.end(),
                           {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
    }
  }

  std::uint32_t vertex_at(Place corner) {
    const auto number = [](int value) { return static_cast<std::uint64_t>(value); };
    const std::uint64_t key =
        number(corner[0]) << 42U | number(corner[1]) << 21U | number(corner[2]);
    const auto [known, is_new] =
        numbers_.try_emplace(key, static_cast<std::uint32_t>(mesh_.vertices.size()));
    if (is_new) {
      mesh_.vertices.push_back({position_of(corner), {}});
    }
    return known->second;
  }

  /// The mean of the middles of the faces that meet at the corner, and a little roughness.
  [[nodiscard]] Vec3 position_of(Place corner) const {
    Vec3 sum;
    float faces = 0;
    for (unsigned octant = 0; octant < 8; ++octant) {
      const auto bit = [&](unsigned axis) { return static_cast<int>(octant >> axis & 1U); };
      const Place cell{corner[0] + bit(0) - 1, corner[1] + bit(1) - 1, corner[2] + bit(2) - 1};
      for (unsigned axis = 0; axis < 3; ++axis) {
        Place other = cell;
        ++other[axis];
        if (bit(axis) == 0 && solid(cell) != solid(other)) {
          Vec3 middle = Vec3{static_cast<float>(bit(0)), static_cast<float>(bit(1)),
                             static_cast<float>(bit(2))} -
                        Vec3{0.5F, 0.5F, 0.5F};
          along(middle, axis) = 0;
          sum = sum + middle;
          ++faces;
        }
      }
    }
    Random random(Random(static_cast<std::uint64_t>(east_ + corner[0]),
                         static_cast<std::uint64_t>(south_ + corner[2]))
                      .next(),
                  static_cast<std::uint64_t>(corner[1]));
    Vec3 position{static_cast<float>(corner[0]), static_cast<float>(corner[1]),
                  static_cast<float>(corner[2])};
    // Windows on an endless cave meet at their sides, where neither sees the other's cells.
    const bool on_side = corner[0] % size_[0] == 0 || corner[2] % size_[2] == 0;
    for (std::size_t axis = 0; axis < 3 && !(on_side && open_sides_); ++axis) {
      const auto rough = static_cast<float>(0.36 * (random.fraction() - 0.5));
      const bool level = axis == 1 ? flat_ && corner[1] == 0 : on_side;
      along(position, axis) += level ? 0 : along(sum, axis) / faces + rough;
    }
    return position;
  }

  [[nodiscard]] LinearColour colour_of(const Vertex& vertex) const {
    const Vec3 sand = linear({196, 168, 124, 255});
    const Vec3 rock = linear({128, 116, 112, 255});
    const Vec3 top = linear({112, 106, 110, 255});
    const float level = smooth_step(0.5F, 0.95F, vertex.normal.y);
    const Vec3 colour = mix(rock, flat_ && vertex.position.y > 1 ? top : sand, level);
    return {colour.x, colour.y, colour.z, 1};
  }

  const BitGrid* walls_;
  bool flat_;
  bool open_sides_;
  Place size_;
  std::int64_t east_;
  std::int64_t south_;
  IndexedMesh mesh_{"cave", {}, {}, 0};
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

}  // namespace

void check_cave_mesh(std::size_t cells) {
  if (constexpr std::size_t kMostCells = std::size_t{1} << 24U; cells > kMostCells) {
    fail("A mesh is made of at most {} cells, and this cave has {}.", kMostCells, cells);
  }
}

Scene markers_of(const Cave& cave) {
  Scene scene;
  scene.materials.push_back({"rock"});
  for (const auto& [name, cell] :
       {std::pair("entrance", cave.entrance), std::pair("exit", cave.exit)}) {
    if (cell) {
      scene.markers.push_back({name,
                               {static_cast<float>(cell->x) + 0.5F, static_cast<float>(cell->layer),
                                static_cast<float>(cell->y) + 0.5F}});
    }
  }
  return scene;
}

IndexedMesh mesh_of(const Cave& cave) {
  check_cave_mesh(cave.walls.cells());
  return Mesher(cave).build();
}

}  // namespace holm
