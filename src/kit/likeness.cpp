#include "kit/likeness.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/colour.hpp"
#include "mesh/polygon.hpp"

namespace holm::kit {

Likeness::Likeness(const Piece& piece, Orientation orientation, const Frame& frame,
                   std::span<const Material> materials) {
  Box cells;
  for (const CellOffset cell : piece.cells) {
    cells.add(frame.position_of(cell));
  }
  const Vec3 centre = (cells.low + cells.high) * 0.5F;
  // The terms are quadratics, which three points of each triangle integrate exactly.
  constexpr std::array kFar{0U, 1U, 2U};
  for (const Triangle& triangle : piece.mesh.triangles) {
    const double area = length(area_normal(triangle)) / (frame.cell.x * frame.cell.x);
    const Vec3 normal = orient(unit(area_normal(triangle)), orientation);
    const Vec3 sum =
        triangle.corners[0].position + triangle.corners[1].position + triangle.corners[2].position;
    const LinearColour colour =
        surface_colour(materials[triangle.material], vertex_at(triangle, sum * (1.0F / 3)));
    const double weight = area * (1 + 0.5 * colour[0] + 0.9 * colour[1] + 0.3 * colour[2]);
    area_ += weight;
    for (const std::uint32_t far : kFar) {
      const Vec3 point = sum * (1.0F / 6) + triangle.corners[far].position * 0.5F;
      const Vec3 at = orient(point - centre, orientation) * (1 / frame.cell.x);
      const std::array<double, 6> terms{at.x * (1 + at.y),
                                        at.z * (1 + at.y),
                                        at.x * at.z + at.y,
                                        at.x * at.x - at.z * at.z,
                                        normal.x * (1 + at.z) - normal.z * at.x,
                                        normal.z * (1 + at.y) + normal.x * at.x};
      for (std::size_t i = 0; i < terms.size(); ++i) {
        moments_[i] += weight * terms[i] / 3;
      }
    }
  }
}

bool Likeness::matches(const Likeness& other) const {
  const double tolerance = 2e-5 * area_;
  return std::abs(area_ - other.area_) <= tolerance &&
         std::ranges::equal(moments_, other.moments_,
                            [&](double a, double b) { return std::abs(a - b) <= tolerance; });
}

}  // namespace holm::kit
