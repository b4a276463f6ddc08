#include "kit/seams.hpp"

#include <set>

#include "mesh/polygon.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {
namespace {

constexpr float kNear = 1e-3F;

/// Open on the sides where its module has no other cell.
Box reach_of(const Kit& kit, const Kit::Part& part, Vec3 size) {
  Box box{{-Box::kFar, -Box::kFar, -Box::kFar}, {Box::kFar, Box::kFar, Box::kFar}};
  for (const Kit::Part& other : kit.tiles) {
    for (std::size_t axis = 0;
         axis < 3 && other.module == part.module && other.orientation == part.orientation; ++axis) {
      const float low = axis == 1 ? 0 : -0.5F;
      if (other.offset[axis] != part.offset[axis]) {
        const bool below = other.offset[axis] < part.offset[axis];
        along(below ? box.low : box.high, axis) = low + (below ? 0 : along(size, axis));
      }
    }
  }
  return box;
}

/// A triangle in the face between two cells goes to the higher.
std::vector<Triangle> share_of(const Kit& kit, Tile tile, float edge) {
  const Kit::Part& part = kit.tiles[tile];
  const Vec3 size = kit.cell * (1 / edge);
  const Vec3 offset{static_cast<float>(part.offset[0]) * size.x,
                    static_cast<float>(part.offset[1]) * size.y,
                    static_cast<float>(part.offset[2]) * size.z};
  const Box box = reach_of(kit, part, size);
  std::vector<Triangle> triangles;
  for (const Triangle& drawn : kit.module_of(tile).mesh->triangles) {
    const Triangle whole = placed(drawn, {nullptr, offset * -1, part.orientation, 1 / edge});
    Polygon polygon(whole);
    bool kept = true;
    for (std::size_t axis = 0; axis < 3 && kit.module_of(tile).cells.size() > 1; ++axis) {
      polygon.clip(axis, along(box.low, axis), along(box.high, axis));
      kept = kept && !lies_in(whole, axis, along(box.high, axis), 0);
    }
    const std::span<const Vec3> points = polygon.points();
    if (kept && std::ranges::equal(points, whole.corners, {}, {}, &Vertex::position)) {
      triangles.push_back(whole);
      continue;
    }
    for (std::size_t index = 2; kept && index < points.size(); ++index) {
      triangles.push_back({{vertex_at(whole, points[0]), vertex_at(whole, points[index - 1]),
                            vertex_at(whole, points[index])},
                           whole.material});
    }
  }
  return triangles;
}

/// A face of a cell. Its points are known by how far they are along `across` and `up`.
struct Wall {
  [[nodiscard]] bool holds(Vec3 point) const {
    return std::abs(dot(point - middle, cross(across, up))) < kNear;
  }
  [[nodiscard]] std::array<float, 2> flattened(Vec3 point) const {
    return {dot(point - middle, across), dot(point - middle, up)};
  }

  Vec3 middle;
  Vec3 across;
  Vec3 up;
  /// Sides can meet any side, and tops only bottoms.
  std::size_t kind;
};

std::vector<Wall> walls_of(const TileMap& map, Tile tile, float edge) {
  const TileShape shape = shape_of(*map.legend, tile);
  std::vector<Wall> walls;
  for (std::size_t side = 0; side < shape.corners; ++side) {
    const Vec3 from{shape.corner(side)[0], 0, shape.corner(side)[1]};
    const Vec3 to{shape.corner(side + 1)[0], 0, shape.corner(side + 1)[1]};
    walls.push_back({(from + to) * 0.5F, to - from, {0, 1, 0}, 0});
  }
  for (const float height : {0.0F, map.legend->kit->cell.y / edge}) {
    if (map.cube && shape.corners == 4) {
      walls.push_back({{0, height, 0}, {1, 0, 0}, {0, 0, 1}, 1});
    }
  }
  return walls;
}

/// The vertices that tiles have in each kind of wall.
class Seams {
 public:
  void add(std::span<const Triangle> triangles, const Wall& wall) {
    for (const Triangle& triangle : triangles) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        if (slants(triangle, corner, wall)) {
          add(wall.flattened(triangle.corners[corner].position), wall.kind);
          add(wall.flattened(triangle.corners[(corner + 1) % 3].position), wall.kind);
        }
      }
    }
  }

  void divide(std::vector<Triangle>& triangles, const Wall& wall) const {
    for (std::size_t index = 0; index < 3 * triangles.size(); ++index) {
      const Triangle whole = triangles[index / 3];
      const std::size_t corner = index % 3;
      if (const std::optional<Vec3> point = point_within(whole, corner, wall)) {
        triangles.push_back(whole);
        triangles.back().corners[corner] = triangles[index / 3].corners[(corner + 1) % 3] =
            vertex_at(whole, *point);
        --index;
      }
    }
  }

 private:
  using Point = std::array<float, 2>;

  static bool slants(const Triangle& triangle, std::size_t corner, const Wall& wall) {
    const Vec3 from = triangle.corners[corner].position;
    const Vec3 to = triangle.corners[(corner + 1) % 3].position;
    const bool is_cap = wall.holds(triangle.corners[(corner + 2) % 3].position);
    return wall.holds(from) && wall.holds(to) && !is_cap &&
           std::abs(dot(to - from, wall.across)) > kNear &&
           std::abs(dot(to - from, wall.up)) > kNear;
  }

  /// A neighbour sees a side from behind.
  void add(Point point, std::size_t kind) {
    for (const float across : {point[0], kind == 0 ? -point[0] : point[0]}) {
      if (seen_[kind].insert({std::lround(across / kNear), std::lround(point[1] / kNear)}).second) {
        points_[kind].push_back({across, point[1]});
      }
    }
  }

  [[nodiscard]] std::optional<Vec3> point_within(const Triangle& triangle, std::size_t corner,
                                                 const Wall& wall) const {
    if (!slants(triangle, corner, wall)) {
      return std::nullopt;
    }
    const Vec3 from = triangle.corners[corner].position;
    const Vec3 run = triangle.corners[(corner + 1) % 3].position - from;
    for (const auto [across, up] : points_[wall.kind]) {
      const Vec3 point = wall.middle + wall.across * across + wall.up * up;
      const float way = dot(point - from, unit(run));
      if (way > 3 * kNear && way < length(run) - 3 * kNear &&
          length(point - from - unit(run) * way) < kNear) {
        return point;
      }
    }
    return std::nullopt;
  }

  std::array<std::set<std::array<long, 2>>, 2> seen_;
  std::array<std::vector<Point>, 2> points_;
};

}  // namespace

std::vector<std::vector<Triangle>> tiles_for_bending(const TileMap& map, float edge) {
  std::vector<std::vector<Triangle>> tiles(map.legend->kit->tiles.size());
  const std::set<Tile> used(map.cells.begin(), map.cells.end());
  Seams seams;
  for (const Tile tile : used) {
    tiles[tile] = share_of(*map.legend->kit, tile, edge);
    std::ranges::for_each(walls_of(map, tile, edge),
                          [&](const Wall& wall) { seams.add(tiles[tile], wall); });
  }
  for (const Tile tile : used) {
    std::ranges::for_each(walls_of(map, tile, edge),
                          [&](const Wall& wall) { seams.divide(tiles[tile], wall); });
  }
  return tiles;
}

}  // namespace holm::kit
