#include "kit/footprint.hpp"

#include <optional>

namespace holm::kit {
namespace {

struct Footprint {
  TileShape shape;
  Vec3 centre;
  float edge;
};

Vec3 normal_of(Side side) { return orient(Vec3{1, 0, 0}, turned_by(angle_of(side))); }

/// The polygon of this shape around a piece, if the piece reaches each of its corners.
std::optional<Footprint> footprint_of(const Mesh& piece, TileShape shape) {
  const auto count = static_cast<float>(shape.corners);
  Footprint found{shape, {}, 0};
  for (std::size_t side = 0; side < shape.corners; ++side) {
    const Vec3 normal = normal_of(shape.side(side));
    float reach = -Box::kFar;
    for (const Triangle& triangle : piece.triangles) {
      for (const Vertex& corner : triangle.corners) {
        reach = std::max(reach, dot(corner.position, normal));
      }
    }
    found.centre = found.centre + normal * (2 * reach / count);
    found.edge += reach / count / shape.apothem();
  }
  for (std::size_t index = 0; index < shape.corners; ++index) {
    const Vec3 wanted =
        found.centre + Vec3{shape.corner(index)[0], 0, shape.corner(index)[1]} * found.edge;
    const auto is_there = [&](const Vertex& corner) {
      return length(Vec3{corner.position.x, 0, corner.position.z} - wanted) < 0.04F * found.edge;
    };
    if (std::ranges::none_of(piece.triangles, [&](const Triangle& triangle) {
          return std::ranges::any_of(triangle.corners, is_there);
        })) {
      return std::nullopt;
    }
  }
  return found;
}

std::optional<Footprint> footprint_of(const Mesh& piece) {
  const TileShape triangle(3, Lattice::kTriangles);
  for (const TileShape shape :
       {TileShape(4, Lattice::kSquares), TileShape(6, Lattice::kHexagonRows),
        TileShape(6, Lattice::kHexagonColumns), triangle, triangle.oriented(1),
        triangle.oriented(2), triangle.oriented(3)}) {
    if (const std::optional<Footprint> found = footprint_of(piece, shape)) {
      return found;
    }
  }
  return std::nullopt;
}

using Found = std::vector<std::optional<Footprint>>;

std::vector<Footprint> with_corners(const Found& all, std::size_t corners) {
  // Small things of any shape must not outvote the tiles.
  float widest = 0;
  std::ranges::for_each(all,
                        [&](const auto& one) { widest = std::max(widest, one ? one->edge : 0); });
  std::vector<Footprint> found;
  for (const std::optional<Footprint>& one : all) {
    if (one && one->shape.corners == corners && one->edge > widest / 4) {
      found.push_back(*one);
    }
  }
  return found;
}

/// Each of its measures is the median of theirs.
Footprint usual_of(std::vector<Footprint> all) {
  const auto median = [&](const auto& measure) {
    const auto middle = all.begin() + std::ssize(all) / 2;
    std::ranges::nth_element(all, middle, {}, measure);
    return measure(*middle);
  };
  Footprint usual = all.front();
  usual.shape.first = median([](const Footprint& one) { return one.shape.first; });
  usual.centre.x = median([](const Footprint& one) { return one.centre.x; });
  usual.centre.z = median([](const Footprint& one) { return one.centre.z; });
  usual.edge = median([](const Footprint& one) { return one.edge; });
  return usual;
}

}  // namespace

Footprints find_footprints(std::span<Mesh> pieces, SurfaceKind surface, const KitParams& params) {
  Footprints result{Lattice::kSquares, 0, std::vector(pieces.size(), 4)};
  Found found(pieces.size());
  if (surface != SurfaceKind::kSquares) {
    std::ranges::transform(pieces, found.begin(),
                           [](const Mesh& piece) { return footprint_of(piece); });
  }
  const std::vector<Footprint> squares = with_corners(found, 4);
  const std::vector<Footprint> hexagons = with_corners(found, 6);
  const std::vector<Footprint> triangles = with_corners(found, 3);
  const bool hexagonal = hexagons.size() > squares.size() + triangles.size() ||
                         (surface == SurfaceKind::kHexagons && !hexagons.empty());
  if (!hexagonal && 4 * triangles.size() <= squares.size()) {
    return result;
  }
  Footprint usual = usual_of(hexagonal ? hexagons : triangles);
  const float widths = hexagonal ? 2 * usual.shape.apothem() : 1;
  usual.edge = params.cell.empty() ? usual.edge : static_cast<float>(params.cell.front()) / widths;
  const auto is_whole = [&](const Footprint& one) {
    return std::abs(one.edge - usual.edge) < 0.03F * usual.edge;
  };
  const bool mixed = !hexagonal && std::ranges::any_of(squares, is_whole);
  if (hexagonal) {
    result.lattice = usual.shape.first == 0 ? Lattice::kHexagonRows : Lattice::kHexagonColumns;
  } else {
    result.lattice = mixed ? Lattice::kMixed : Lattice::kTriangles;
  }
  result.width = usual.edge * widths;
  // A piece that overhangs its cell or fills only a part is taken to lie as most do.
  const Footprint common = mixed ? usual_of(squares) : usual;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    Footprint own = found[index].value_or(common);
    if (!is_whole(own) ||
        (own.shape.corners != usual.shape.corners && own.shape.corners != common.shape.corners)) {
      own = common;
    }
    const Vec3 centre =
        own.shape == common.shape && length(own.centre - common.centre) < 0.05F * usual.edge
            ? common.centre
            : own.centre;
    result.corners[index] = static_cast<int>(own.shape.corners);
    const Orientation turn =
        turned_by(12 + TileShape(result.corners[index], result.lattice).first - own.shape.first);
    std::ranges::transform(
        pieces[index].triangles, pieces[index].triangles.begin(), [&](const Triangle& triangle) {
          return placed(triangle, {nullptr, orient(centre, turn) * -1, static_cast<int>(turn)});
        });
  }
  return result;
}

FaceView::FaceView(const Piece& whole, Side own_side, const Frame& own_frame)
    : side(is_level(own_side) ? Side::kEast : own_side), frame(own_frame) {
  const TileShape shape(whole.corners, frame.lattice);
  const float edge = edge_of(frame.cell.x, frame.lattice);
  const float apothem = shape.apothem() * edge;
  if (!is_level(own_side)) {
    piece.body = whole.body;
    frame.cell.x = frame.cell.z = 2 * edge;
    share = static_cast<float>(shape.corners) * shape.apothem() / 8;
    return;
  }
  frame.cell.x = 2 * apothem;
  frame.cell.z = edge;
  const auto is_other_cap = [&](const Triangle& triangle) {
    for (std::size_t index = 0; index < shape.corners; ++index) {
      const Vec3 normal = normal_of(shape.side(index));
      if (shape.side(index) != own_side &&
          std::ranges::all_of(triangle.corners, [&](const Vertex& corner) {
            return std::abs(dot(corner.position, normal) - apothem) <= frame.tolerance;
          })) {
        return true;
      }
    }
    return false;
  };
  for (const Triangle& triangle : whole.body) {
    if (!is_other_cap(triangle)) {
      piece.body.push_back(
          placed(triangle, {nullptr, {}, static_cast<int>(turned_by(12 - angle_of(own_side)))}));
    }
  }
}

}  // namespace holm::kit
