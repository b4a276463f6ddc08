// A picture in perspective. One over the distance changes evenly across it, and stands in for z.

#include "base/parallel.hpp"
#include "mesh/colour.hpp"
#include "mesh/polygon.hpp"
#include "scene_picture/lighting.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {
namespace {

/// Samples along each side of a pixel.
constexpr std::size_t kSide = 2;
constexpr float kNearest = 0.2F;

constexpr Vec3 kHaze{0.7F, 0.78F, 0.7F};
constexpr Vec3 kSky{0.56F, 0.74F, 0.92F};

class Camera {
 public:
  Camera(const Stage& stage, const Eye& eye, std::size_t width, std::size_t height)
      : stage_(&stage),
        eye_(eye),
        turn_(facing(eye.direction * -1)),
        focus_(0.62F * static_cast<float>(width)),
        middle_{static_cast<float>(width) / 2, static_cast<float>(height) / 2, 0},
        nearness_(width, height, 1 / eye.reach),
        facets_(width, height, {}),
        lighting_(stage, 2048) {
    turn_.shift = turn_.direction(eye.position) * -1;
    const std::vector<Instance>& instances = stage.scene().instances;
    for (std::uint32_t index = 0; index < instances.size() && !stage.cancelled(); ++index) {
      const Transform place = turn_.of(instances[index]);
      for (std::uint32_t number = 0; const Triangle& triangle : instances[index].mesh->triangles) {
        const auto& [a, b, c] = triangle.corners;
        add({index, number++},
            {place.point(a.position), place.point(b.position), place.point(c.position)});
      }
    }
  }

  [[nodiscard]] Vec3 colour_at(std::size_t x, std::size_t y) const {
    const Vec3 seen = ray_through(x, y);
    const Vec3 way{dot(turn_.axes[0], seen), dot(turn_.axes[1], seen), dot(turn_.axes[2], seen)};
    const Vec3 sky = mix(kHaze, kSky, smooth_step(0.08F, 0.5F, way.y));
    const FacetId id = facets_.at(x, y);
    if (id == FacetId{}) {
      return sky;
    }
    const Instance& instance = stage_->scene().instances[id.instance];
    const Triangle triangle = placed(instance.mesh->triangles[id.triangle], instance);
    const Vec3 point = eye_.position + way * (1 / nearness_.at(x, y));
    const Vertex vertex = vertex_at(triangle, point);
    const Vec3 front = unit(area_normal(triangle));
    const float side = dot(front, way) > 0 ? -1 : 1;
    const Vec3 colour =
        rgb_of(surface_colour(stage_->scene().materials[triangle.material], vertex));
    // The eye opens up in the shade.
    const Vec3 lit =
        tinted(colour, lighting_.at(point, unit(vertex.normal) * side, front * side)) * 1.45F;
    const float away = std::min(1.0F, length(point - eye_.position) / eye_.reach);
    return mix(lit, sky, away * away * (2 - away * away));
  }

 private:
  /// As the camera has it, and 1 deep.
  [[nodiscard]] Vec3 ray_through(std::size_t x, std::size_t y) const {
    return {(middle_of(x) - middle_.x) / focus_, (middle_of(y) - middle_.y) / focus_, -1};
  }

  /// Cuts off what is behind the eye, which leaves up to four corners.
  void add(FacetId id, const std::array<Vec3, 3>& corners) {
    std::array<Vec3, 4> kept;
    std::size_t count = 0;
    const auto keep = [&](Vec3 point) {
      kept[count++] = middle_ + Vec3{point.x * focus_, point.y * focus_, 1} * (-1 / point.z);
    };
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3 from = corners[corner];
      const Vec3 to = corners[(corner + 1) % 3];
      if (from.z < -kNearest) {
        keep(from);
      }
      if ((from.z < -kNearest) != (to.z < -kNearest)) {
        keep(mix(from, to, (from.z + kNearest) / (from.z - to.z)));
      }
    }
    for (std::size_t last = 2; last < count; ++last) {
      fill(id, {kept[0], kept[last - 1], kept[last]});
    }
  }

  void fill(FacetId id, const std::array<Vec3, 3>& corners) {
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    if (right < 0 || left > 2 * middle_.x) {
      return;
    }
    const Instance& instance = stage_->scene().instances[id.instance];
    const Triangle& triangle = instance.mesh->triangles[id.triangle];
    const bool holed = stage_->may_have_holes(triangle);
    const auto is_solid = [&](std::size_t x, std::size_t y, float nearness) {
      const Vec3 seen = ray_through(x, y) * (1 / nearness);
      const Vec3 point = eye_.position + Vec3{dot(turn_.axes[0], seen), dot(turn_.axes[1], seen),
                                              dot(turn_.axes[2], seen)};
      return surface_colour(stage_->scene().materials[triangle.material],
                            vertex_at(placed(triangle, instance), point))[3] >= kCutOut;
    };
    runs_.clear();
    find_runs(corners, 0, {0, nearness_.height}, nearness_.width, runs_);
    for (const Run& run : runs_) {
      for (std::size_t x = run.columns.first; x < run.columns.end; ++x) {
        if (run.z(x) > nearness_.at(x, run.y) && (!holed || is_solid(x, run.y, run.z(x)))) {
          nearness_.at(x, run.y) = run.z(x);
          facets_.at(x, run.y) = id;
        }
      }
    }
  }

  const Stage* stage_;
  Eye eye_;
  Transform turn_;
  float focus_;
  Vec3 middle_;
  Sheet<float> nearness_;
  Sheet<FacetId> facets_;
  Lighting lighting_;
  std::vector<Run> runs_;
};

}  // namespace

Image draw_from(const Scene& scene, const Eye& eye, std::size_t width, const Control& control) {
  const std::size_t height = std::max<std::size_t>(1, width * 9 / 16);
  Image image{width, height, std::vector<Rgba>(width * height)};
  const Stage stage(scene, control);
  const Camera camera(stage, eye, width * kSide, height * kSide);
  for_each_band(stage, height, [&](Range rows) {
    for (std::size_t pixel = rows.first * width; pixel < rows.end * width; ++pixel) {
      Vec3 sum;
      for (std::size_t sample = 0; sample < kSide * kSide; ++sample) {
        sum = sum + camera.colour_at(pixel % width * kSide + sample % kSide,
                                     pixel / width * kSide + sample / kSide);
      }
      image.pixels[pixel] = opaque(sum * (1.0F / (kSide * kSide)));
    }
  });
  return image;
}

}  // namespace holm
