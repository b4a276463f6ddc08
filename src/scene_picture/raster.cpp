#include "scene_picture/raster.hpp"

#include "base/parallel.hpp"
#include "mesh/colour.hpp"

namespace holm {
namespace {

/// Triangles grow by this many pixels, or rounding would leave pinholes where two instances meet.
constexpr float kOverlap = 0.004F;

/// A back lies this many pixels further off, so that a front in the same place hides it.
constexpr float kBackOffset = 0.06F;

/// The pixels of `within` whose middles lie from `low` to `high`.
Range covered(float low, float high, Range within) {
  const auto next_pixel = [within](float place) {
    const float kept =
        std::min(std::max(middle_of(within.first) - 0.5F, place + 0.5F), middle_of(within.end));
    return static_cast<std::size_t>(static_cast<int>(kept));
  };
  return {next_pixel(low - kOverlap), next_pixel(high + kOverlap)};
}

struct Edge {
  Vec3 top;
  Vec3 per_row;

  Edge(Vec3 from, Vec3 to)
      : top(from), per_row(to.y > from.y ? (to - from) * (1 / (to.y - from.y)) : Vec3{}) {}
  [[nodiscard]] Vec3 at(float y) const { return top + per_row * (y - top.y); }
};

std::vector<Run> without_holes(const Facet& facet, const Material& material,
                               std::span<const Run> runs) {
  std::vector<Run> solid;
  for (const Run& run : runs) {
    for (std::size_t x = run.columns.first; x < run.columns.end; ++x) {
      if (surface_colour(material, facet.at(middle_of(x), middle_of(run.y)))[3] < kCutOut) {
        continue;
      }
      if (solid.empty() || solid.back().y != run.y || solid.back().columns.end != x) {
        solid.push_back({run.y, {x, x}, run.z(x), run.z_step});
      }
      ++solid.back().columns.end;
    }
  }
  return solid;
}

/// The rows of `within` that a triangle crosses. Most cross none, so this works out only their y.
Range rows_crossed(const Triangle& triangle, const Transform& place, Range within) {
  const float a = place.point(triangle.corners[0].position).y;
  const float b = place.point(triangle.corners[1].position).y;
  const float c = place.point(triangle.corners[2].position).y;
  return covered(std::min({a, b, c}), std::max({a, b, c}), within);
}

template <std::size_t N>
std::array<float, N> blend(const Triangle& triangle, std::array<float, N> Vertex::* member,
                           Vec3 weights) {
  const auto& [a, b, c] = triangle.corners;
  std::array<float, N> result{};
  for (std::size_t index = 0; index < N; ++index) {
    // As steps from the first corner, so that equal corners give exactly their own value.
    const float first = (a.*member)[index];
    result[index] =
        first + ((b.*member)[index] - first) * weights.y + ((c.*member)[index] - first) * weights.z;
  }
  return result;
}

}  // namespace

void find_runs(std::array<Vec3, 3> corners, float z_offset, Range rows, std::size_t width,
               std::vector<Run>& runs) {
  std::ranges::sort(corners, {}, &Vec3::y);
  const auto [top, middle, bottom] = corners;
  const Vec3 normal = cross(middle - top, bottom - top);
  if (std::abs(normal.z) < 1e-6F || !is_finite(normal)) {
    return;
  }
  const float z_step = -normal.x / normal.z;
  rows = covered(top.y, bottom.y, rows);
  const Edge longest(top, bottom);
  const Edge upper(top, middle);
  const Edge lower(middle, bottom);
  for (std::size_t row = rows.first; row < rows.end; ++row) {
    const float y = std::clamp(middle_of(row), top.y, bottom.y);
    Vec3 left = longest.at(y);
    Vec3 right = (y < middle.y ? upper : lower).at(y);
    if (right.x < left.x) {
      std::swap(left, right);
    }
    const Range columns = covered(left.x, right.x, {0, width});
    if (columns.first < columns.end) {
      // Staying between the edges keeps a triangle seen side-on from leaping towards the camera.
      const float inset = std::clamp(middle_of(columns.first), left.x, right.x) - left.x;
      runs.push_back({row, columns, left.z + z_step * inset + z_offset, z_step});
    }
  }
}

Facet::Facet(const Scene& scene, FacetId name, const Transform& place) : id(name) {
  const Instance& instance = scene.instances[id.instance];
  triangle = &instance.mesh->triangles[id.triangle];
  const auto& [a, b, c] = triangle->corners;
  corners = {place.point(a.position), place.point(b.position), place.point(c.position)};
  const bool clockwise = cross(corners[1] - corners[0], corners[2] - corners[0]).z > 0;
  shows_back = clockwise != is_mirrored(static_cast<Orientation>(instance.orientation));
}

Vertex Facet::at(float x, float y) const {
  const Vec3 to_second = corners[1] - corners[0];
  const Vec3 to_third = corners[2] - corners[0];
  const Vec3 to_point = Vec3{x, y, 0} - corners[0];
  const float per_area = 1 / cross(to_second, to_third).z;
  const float second = std::min(1.0F, std::max(0.0F, cross(to_point, to_third).z * per_area));
  const float third = std::min(1 - second, std::max(0.0F, cross(to_second, to_point).z * per_area));
  const Vec3 weights{1 - second - third, second, third};

  const auto& [a, b, c] = triangle->corners;
  return {{},
          a.normal * weights.x + b.normal * weights.y + c.normal * weights.z,
          blend(*triangle, &Vertex::uv, weights),
          blend(*triangle, &Vertex::colour, weights)};
}

void rasterise(const Stage& stage, const View& view, Range rows, const Paint& paint) {
  const Scene& scene = stage.scene();
  std::vector<Run> runs;
  for (std::uint32_t index = 0; index < scene.instances.size() && !stage.cancelled(); ++index) {
    if (!stage.may_reach(index, view, middle_of(rows.first) - 1, middle_of(rows.end))) {
      continue;
    }
    const Transform place = view.to_picture.of(scene.instances[index]);
    const std::span<const Triangle> triangles = scene.instances[index].mesh->triangles;
    for (std::uint32_t number = 0; number < triangles.size(); ++number) {
      const Triangle& triangle = triangles[number];
      const Range crossed = rows_crossed(triangle, place, rows);
      if (crossed.first >= crossed.end) {
        continue;
      }
      const Facet facet(scene, {index, number}, place);
      runs.clear();
      find_runs(facet.corners, facet.shows_back ? -kBackOffset : 0, crossed, view.width, runs);
      if (stage.may_have_holes(triangle)) {
        runs = without_holes(facet, scene.materials[triangle.material], runs);
      }
      if (!runs.empty()) {
        paint(facet, runs);
      }
    }
  }
}

void for_each_band(const Stage& stage, std::size_t height, const std::function<void(Range)>& work) {
  constexpr std::size_t kRows = 48;
  run_each(divide_up(height, kRows), stage.threads(), [&](std::size_t band) {
    if (!stage.cancelled()) {
      const std::size_t first = band * kRows;
      work({first, std::min(first + kRows, height)});
    }
  });
}

Sheet<float> nearest_z(const Stage& stage, const View& view, float least) {
  Sheet<float> nearest(view.width, view.height, least);
  const Paint keep_nearest = [&nearest](const Facet& /*facet*/, std::span<const Run> runs) {
    for (const Run run : runs) {
      for (std::size_t x = run.columns.first; x < run.columns.end; ++x) {
        nearest.at(x, run.y) = std::max(nearest.at(x, run.y), run.z(x));
      }
    }
  };
  for_each_band(stage, view.height,
                [&](Range rows) { rasterise(stage, view, rows, keep_nearest); });
  return nearest;
}

}  // namespace holm
