#include "kit/outline.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/colour.hpp"
#include "mesh/polygon.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {
namespace {

constexpr float kStrokesInACell = 24;

/// One face of one cell.
class Face {
 public:
  Face(CellOffset cell, Side side, const Frame& frame)
      : frame_(&frame),
        box_(frame.box_of(cell)),
        origin_(frame.position_of(cell)),
        axis_(axis_of(side).first),
        outwards_(axis_of(side).second ? 1 : -1),
        at_(along(outwards_ > 0 ? box_.high : box_.low, axis_)) {}

  /// How far outside the cell a point is.
  [[nodiscard]] float height(Vec3 point) const { return (along(point, axis_) - at_) * outwards_; }
  [[nodiscard]] bool holds(const Triangle& triangle) const {
    return lies_in(triangle, axis_, at_, frame_->tolerance);
  }

  /// Whether a triangle lies in one of the cell's four sides.
  [[nodiscard]] bool is_cap(const Triangle& triangle) const {
    const auto in = [&](std::size_t axis, float at) {
      return lies_in(triangle, axis, at, frame_->tolerance);
    };
    return in(0, box_.low.x) || in(0, box_.high.x) || in(2, box_.low.z) || in(2, box_.high.z);
  }

  /// The part of a triangle over the face; with `cut`, only what is inside the cell.
  [[nodiscard]] Polygon clipped(const Triangle& triangle, bool cut) const {
    Polygon polygon(triangle);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float spare = axis == axis_ ? 0 : frame_->tolerance / 2;
      if (axis != axis_ || cut) {
        polygon.clip(axis, along(box_.low, axis) - spare, along(box_.high, axis) + spare);
      }
    }
    return polygon;
  }

  [[nodiscard]] Vec3 flattened(Vec3 point) const {
    point = point - origin_;
    return {axis_ == 0 ? point.z : point.x, axis_ == 1 ? point.z : point.y, 0};
  }

 private:
  const Frame* frame_;
  Box box_;
  Vec3 origin_;
  std::size_t axis_;
  float outwards_;
  float at_;
};

void add_edge(Vec3 from, Vec3 to, const Triangle& triangle, const Face& face, const Frame& frame,
              const Material& material, Outline& outline) {
  constexpr float kMostStrokes = 256;
  const float span = length(face.flattened(to) - face.flattened(from));
  if (span <= frame.tolerance) {
    return;
  }
  const Vec3 middle =
      (triangle.corners[0].position + triangle.corners[1].position + triangle.corners[2].position) *
      (1.0F / 3);
  const int strokes =
      static_cast<int>(std::min(std::ceil(span / frame.cell.x * kStrokesInACell), kMostStrokes));
  const auto point = [&](float step) {
    return from + (to - from) * (step / static_cast<float>(strokes));
  };
  for (int stroke = 0; stroke < strokes; ++stroke) {
    // A little inside the triangle, where a texel of the next patch in an atlas cannot bleed in.
    const auto step = static_cast<float>(stroke);
    const Vec3 inside = point(step + 0.5F) * 0.97F + middle * 0.03F;
    outline.push_back({face.flattened(point(step)), face.flattened(point(step + 1)),
                       to_srgb(surface_colour(material, vertex_at(triangle, inside)))});
  }
}

}  // namespace

std::pair<std::size_t, bool> axis_of(Side side) {
  const std::span<const Side> sides = sides_by_direction(true);
  const auto direction = static_cast<std::size_t>(std::ranges::find(sides, side) - sides.begin());
  return {direction / 2, direction % 2 == 0};
}

Outline outline_of(const Piece& piece, CellOffset cell, Side side, const Frame& frame,
                   std::span<const Material> materials) {
  const Face face(cell, side, frame);
  // A capped piece has a bottom and corner edges, or some of them; only its top makes a socket.
  const Box bounds = bounds_of(piece.body);
  const bool capped = is_level(side) && bounds.extent().y > frame.tolerance &&
                      std::ranges::any_of(piece.body, [&](const Triangle& triangle) {
                        return face.holds(triangle);
                      });
  const auto is_underside = [&](const Triangle& triangle) {
    return capped && ((!frame.cube && unit(area_normal(triangle)).y < -0.1F) ||
                      lies_in(triangle, 1, bounds.low.y, frame.tolerance));
  };
  // Triangles that pass through the face count only if none ends in it, since most are overhangs.
  std::array<Outline, 2> outlines;
  for (const Triangle& triangle : piece.body) {
    const auto [least, most] = std::ranges::minmax({face.height(triangle.corners[0].position),
                                                    face.height(triangle.corners[1].position),
                                                    face.height(triangle.corners[2].position)});
    if (least >= -frame.tolerance || most < -frame.tolerance ||
        (is_level(side) && face.is_cap(triangle)) || is_underside(triangle)) {
      continue;
    }
    const bool passes = most > frame.tolerance;
    const Polygon polygon = face.clipped(triangle, passes);
    const std::span<const Vec3> points = polygon.points();
    for (std::size_t i = 0; !polygon.empty() && i < points.size(); ++i) {
      const Vec3 to = points[(i + 1) % points.size()];
      if (std::min(face.height(points[i]), face.height(to)) >= -frame.tolerance) {
        add_edge(points[i], to, triangle, face, frame, materials[triangle.material],
                 outlines[passes ? 1 : 0]);
      }
    }
  }
  return outlines[outlines[0].empty() && is_level(side) ? 1 : 0];
}

bool is_closed(const Piece& piece, CellOffset cell, Side side, const Frame& frame, float share) {
  const Face face(cell, side, frame);
  float area = 0;
  for (const Triangle& triangle : piece.body) {
    const Polygon polygon = face.clipped(triangle, false);
    const std::span<const Vec3> points = polygon.points();
    for (std::size_t i = 2; i < points.size() && face.holds(triangle); ++i) {
      area += length(cross(points[i - 1] - points[0], points[i] - points[0])) / 2;
    }
  }
  return area >= 0.9F * share * frame.cell.z * (is_level(side) ? frame.cell.y : frame.cell.x);
}

}  // namespace holm::kit
