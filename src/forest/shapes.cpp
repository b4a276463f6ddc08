// Holm's own plants: a few flat-shaded lumps, cones and fronds, within the variant's crown.

#include <numbers>

#include "base/hash.hpp"
#include "holm/forest.hpp"
#include "holm/random.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

float middle_of(const std::vector<double>& range) {
  return static_cast<float>((range.front() + range.back()) / 2);
}

Vec3 towards(float degrees) {
  const auto [cosine, sine] = cos_and_sin(degrees);
  return {cosine, 0, -sine};
}

class Modeller {
 public:
  explicit Modeller(const Variant& variant)
      : random_(hash_of(variant.name)),
        mesh_{variant.name, {}},
        leaf_(linear(parse_colour(variant.colour))),
        bark_(linear(parse_colour(variant.bark))),
        trunk_(middle_of(variant.trunk_radius)),
        crown_(middle_of(variant.crown_radius)),
        base_(middle_of(variant.crown_base)),
        height_(middle_of(variant.height)) {}

  Mesh build(PlantShape shape) {
    switch (shape) {
      case PlantShape::kRound:
        add_trunk(mix(base_, height_, 0.4F));
        add_crown(base_ > 3 ? 7 : 4);
        break;
      case PlantShape::kCone:
        add_trunk(mix(base_, height_, 0.3F));
        add_tiers();
        break;
      case PlantShape::kBush:
        base_ -= 0.25F * height_;
        add_crown(4);
        break;
      case PlantShape::kFern:
        add_fronds();
        break;
      case PlantShape::kRock:
        add_lump({0, 0.15F * height_, 0}, {crown_, 0.85F * height_, 0.8F * crown_}, 0.3F, false);
        break;
      case PlantShape::kLog:
        add_log();
    }
    return std::move(mesh_);
  }

 private:
  float between(float least, float most) {
    return mix(least, most, static_cast<float>(random_.fraction()));
  }

  /// Higher faces are lighter, and each differs a little.
  void add_face(const std::array<Vec3, 3>& corners, Vec3 colour) {
    const Vec3 normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
    const float up = std::clamp((mean_of(corners).y - base_) / (height_ - base_), 0.0F, 1.0F);
    colour = colour * ((0.78F + 0.4F * up) * between(0.93F, 1.07F));
    Triangle& triangle = mesh_.triangles.emplace_back();
    for (std::size_t corner = 0; corner < 3; ++corner) {
      triangle.corners[corner] = {
          corners[corner],
          normal,
          {},
          {unit_range(colour.x), unit_range(colour.y), unit_range(colour.z), 1}};
    }
  }

  /// The wall between two rings of as many points, each anticlockwise seen from the second.
  void add_wall(std::span<const Vec3> from, std::span<const Vec3> to, Vec3 colour) {
    for (std::size_t side = 0; side < from.size(); ++side) {
      const std::size_t next = (side + 1) % from.size();
      if (from[side] != from[next]) {
        add_face({from[side], from[next], to[side]}, colour);
      }
      if (to[side] != to[next]) {
        add_face({from[next], to[next], to[side]}, colour);
      }
    }
  }

  /// `twist` is in sides.
  std::vector<Vec3> ring(Vec3 middle, Vec3 radii, std::size_t sides, float twist, float rough) {
    std::vector<Vec3> points(sides);
    for (std::size_t side = 0; side < sides; ++side) {
      const Vec3 way =
          towards((static_cast<float>(side) + twist) * 360 / static_cast<float>(sides)) *
          between(1 - rough, 1);
      points[side] =
          middle + Vec3{way.x * radii.x, radii.x > 0 ? radii.y * between(-rough, rough) : 0,
                        way.z * radii.z};
    }
    return points;
  }

  void add_lump(Vec3 middle, Vec3 radii, float rough, bool fine) {
    const std::size_t sides = fine ? 7 : 5;
    const int levels = fine ? 4 : 3;
    const Vec3 colour = leaf_ * between(0.88F, 1.12F);
    float twist = between(0, 1);
    std::vector<Vec3> lower(sides, middle - Vec3{0, 0.9F * radii.y, 0});
    for (int level = 1; level <= levels; ++level) {
      const auto [cosine, sine] =
          cos_and_sin(180.0F * static_cast<float>(level) / static_cast<float>(levels));
      twist += 0.5F;
      const float girth = level < levels ? 0.25F + 0.75F * sine : 0;
      std::vector<Vec3> upper =
          ring(middle - Vec3{0, cosine * radii.y * (level < levels ? 0.9F : 1), 0}, radii * girth,
               sides, twist, rough);
      add_wall(lower, upper, colour);
      lower = std::move(upper);
    }
  }

  void add_trunk(float top) {
    constexpr std::size_t kSides = 6;
    // It goes on under the ground, so that it stands on a slope.
    std::vector<Vec3> lower = ring({0, -0.2F - 2 * trunk_, 0}, {trunk_, 0, trunk_}, kSides, 0, 0);
    for (const auto& [share, girth] : {std::pair(0.02F, 1.0F), std::pair(0.12F, 0.78F),
                                       std::pair(0.55F, 0.66F), std::pair(1.0F, 0.42F)}) {
      const Vec3 lean = towards(between(0, 360)) * (0.9F * trunk_ * share);
      std::vector<Vec3> upper =
          ring(lean + Vec3{0, share * top, 0}, Vec3{trunk_, 0, trunk_} * girth, kSides, 0, 0.1F);
      add_wall(lower, upper, bark_);
      lower = std::move(upper);
    }
  }

  void add_crown(int lumps) {
    const float depth = height_ - base_;
    const bool fine = lumps > 4;
    add_lump({0, base_ + 0.6F * depth, 0}, {0.7F * crown_, 0.4F * depth, 0.7F * crown_}, 0.16F,
             true);
    for (int lump = 1; lump < lumps; ++lump) {
      const float size = between(0.45F, 0.6F);
      const float rise = size * between(0.42F, 0.52F) * depth;
      const Vec3 out = towards((static_cast<float>(lump) + between(0, 0.4F)) * 360 /
                               static_cast<float>(lumps - 1)) *
                       (crown_ * (1 - size));
      add_lump(out + Vec3{0, base_ + rise + (lump % 2 == 0 ? 0 : between(0.08F, 0.26F) * depth), 0},
               {size * crown_, rise, size * crown_}, 0.16F, fine);
    }
  }

  void add_tiers() {
    constexpr std::size_t kSides = 8;
    const int tiers = height_ - base_ > 6 ? 6 : 4;
    for (int tier = 0; tier < tiers; ++tier) {
      const float share = static_cast<float>(tier) / (static_cast<float>(tiers) + 0.7F);
      const float bottom = mix(base_, height_, share + 0.03F);
      const float top = tier + 1 < tiers
                            ? mix(base_, height_, share + 2.1F / (static_cast<float>(tiers) + 0.7F))
                            : height_;
      const float radius = crown_ * (1 - 0.95F * share);
      const std::vector<Vec3> rim = ring({0, bottom, 0}, {radius, 0.1F * (height_ - base_), radius},
                                         kSides, between(0, 1), 0.2F);
      add_wall(std::vector(kSides, Vec3{0, mix(bottom, top, 0.15F), 0}), rim, leaf_ * 0.8F);
      add_wall(rim, std::vector(kSides, Vec3{0, top, 0}), leaf_);
    }
  }

  void add_fronds() {
    constexpr int kFronds = 10;
    for (int frond = 0; frond < kFronds; ++frond) {
      const Vec3 way = towards((static_cast<float>(frond) + between(0, 0.6F)) * 360 / kFronds);
      const float reach = crown_ * (frond % 2 == 0 ? between(0.85F, 1) : between(0.5F, 0.7F));
      const float rise = height_ * (frond % 2 == 0 ? between(0.55F, 0.7F) : between(0.85F, 1));
      const Vec3 side = Vec3{way.z, 0, -way.x} * (0.15F * crown_);
      const Vec3 bend = way * (0.5F * reach) + Vec3{0, rise, 0};
      add_face({Vec3{0, -0.1F * height_, 0}, bend - side, bend + side}, leaf_);
      add_face({bend - side, way * reach + Vec3{0, 0.7F * rise, 0}, bend + side}, leaf_);
    }
  }

  void add_log() {
    constexpr std::size_t kSides = 7;
    const float radius = 0.6F * height_;
    const auto end = [&](float along, float girth) {
      std::vector<Vec3> points = ring({}, {girth, 0, girth}, kSides, 0, 0.1F);
      std::ranges::transform(points, points.begin(), [&](Vec3 point) {
        return Vec3{along, height_ - radius - point.x, point.z};
      });
      return points;
    };
    const float half = 0.95F * crown_;
    const std::array rings{end(-half, 0), end(-half, radius), end(half, 0.8F * radius),
                           end(half, 0)};
    for (std::size_t part = 0; part < 3; ++part) {
      add_wall(rings[part], rings[part + 1], part == 1 ? bark_ : leaf_);
    }
  }

  Random random_;
  Mesh mesh_;
  Vec3 leaf_;
  Vec3 bark_;
  float trunk_;
  float crown_;
  float base_;
  float height_;
};

}  // namespace

Mesh mesh_of(const Variant& variant) { return Modeller(variant).build(variant.shape); }

}  // namespace holm
