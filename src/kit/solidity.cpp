#include "kit/solidity.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/colour.hpp"

namespace holm::kit {
namespace {

struct Hit {
  /// In lengths of the ray.
  float distance = Box::kFar;
  /// 1 for a back, -1 for a front, and 0 for both at once or for nothing.
  int side = 0;
  const Triangle* triangle = nullptr;
};

/// By the method of Moeller and Trumbore, 1997.
Hit first_hit(std::span<const Triangle> triangles, Vec3 start, Vec3 ray) {
  constexpr float kSame = 1e-4F;
  Hit hit;
  for (const Triangle& triangle : triangles) {
    const Vec3 one = triangle.corners[1].position - triangle.corners[0].position;
    const Vec3 two = triangle.corners[2].position - triangle.corners[0].position;
    const Vec3 off = start - triangle.corners[0].position;
    const float facing = dot(one, cross(ray, two));
    if (facing == 0) {
      continue;
    }
    const float u = dot(off, cross(ray, two)) / facing;
    const float v = dot(ray, cross(off, one)) / facing;
    const float distance = dot(two, cross(off, one)) / facing;
    const int side = facing < 0 ? 1 : -1;
    if (u < 0 || v < 0 || u + v > 1 || distance < 0 || distance > hit.distance + kSame) {
      continue;
    }
    hit = {distance, distance < hit.distance - kSame || side == hit.side ? side : 0, &triangle};
  }
  return hit;
}

}  // namespace

bool is_solid_at(const Piece& piece, Vec3 point) {
  // Rays towards triangles from all over the piece vote by the side that they meet first.
  constexpr std::size_t kRays = 15;
  int votes = 0;
  const std::size_t rays = std::min(kRays, piece.body.size());
  for (std::size_t ray = 0; ray < rays; ++ray) {
    const auto& corners = piece.body[ray * piece.body.size() / rays].corners;
    const Vec3 target =
        corners[0].position * 0.31F + corners[1].position * 0.33F + corners[2].position * 0.36F;
    votes += first_hit(piece.body, point, target - point).side;
  }
  return votes != 0 ? votes > 0 : first_hit(piece.body, point, {0, 1, 0}).triangle != nullptr;
}

std::array<Kit::Level, 4> levels_of(const Piece& piece, CellOffset cell, const Frame& frame,
                                    std::span<const Material> materials) {
  std::array<Kit::Level, 4> levels{};
  for (std::size_t corner = 0; corner < levels.size(); ++corner) {
    const Vec3 top = frame.position_of(cell) +
                     Vec3{(corner % 2 == 0 ? -0.47F : 0.47F) * frame.cell.x, frame.cell.y * 1.001F,
                          (corner < 2 ? -0.46F : 0.46F) * frame.cell.z};
    const Hit hit = first_hit(piece.body, top, {0, frame.cell.y * -1.002F, 0});
    if (hit.distance <= 1 && hit.side <= 0) {
      levels[corner] =
          is_water(materials[hit.triangle->material]) ? Kit::Level::kBelow : Kit::Level::kWithin;
    } else {
      const bool solid =
          hit.distance <= 1 || is_solid_at(piece, top - Vec3{0, frame.cell.y / 2, 0});
      levels[corner] = solid ? Kit::Level::kAbove : Kit::Level::kBelow;
    }
  }
  return levels;
}

}  // namespace holm::kit
