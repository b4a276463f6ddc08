#include "kit/piece.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "base/groups.hpp"
#include "mesh/polygon.hpp"
#include "mesh/shells.hpp"

namespace holm::kit {
namespace {

/// A piece may stick this share of a cell out of its side and still be an overhang.
constexpr float kOverhang = 0.35F;

bool is_on_face(float at, std::size_t axis, const Frame& frame) {
  const float cells = (at - along(frame.corner, axis)) / along(frame.cell, axis);
  return std::abs(cells - std::round(cells)) * along(frame.cell, axis) <= frame.tolerance;
}

/// Whether a small shell is meant to go on in the next cell, as a strip of road or a wall is: it
/// ends open in the top, or in two sides.
bool goes_on(std::span<const Triangle> shell, const Frame& frame) {
  const Box box = bounds_of(shell);
  if (frame.cube && is_on_face(box.high.y, 1, frame) && box.extent().y > frame.cell.y / 2 &&
      ends_open(shell, {0, 1, 0}, box.high.y, frame.tolerance)) {
    return true;
  }
  const float edge = edge_of(frame.cell.x, frame.lattice);
  const auto ends_in = [&](Side side) {
    const Vec3 normal = orient(Vec3{1, 0, 0}, turned_by(angle_of(side)));
    const float reach = std::max(dot(box.low, normal), dot(box.high, normal));
    if (frame.lattice == Lattice::kSquares) {
      return is_on_face(reach * (normal.x + normal.z), normal.x != 0 ? 0 : 2, frame) &&
             ends_open(shell, normal, reach, frame.tolerance);
    }
    const int corners =
        frame.lattice == Lattice::kMixed && angle_of(side) % 3 != 0 ? 3 : corners_in(frame.lattice);
    const TileShape shape(corners, frame.lattice);
    return shape.has(side) && ends_open(shell, normal, shape.apothem() * edge, frame.tolerance);
  };
  return std::ranges::count_if(sides_by_direction(false, frame.lattice), ends_in) >= 2;
}

std::vector<Triangle> body_of(const Mesh& mesh, const Frame& frame) {
  const std::vector<std::vector<Triangle>> shells = shells_of(mesh.triangles, frame.tolerance / 4);
  const auto spans = [&](const std::vector<Triangle>& shell, float share) {
    const Vec3 extent = bounds_of(shell).extent();
    return std::max(extent.x, extent.z) >= share * frame.cell.x ||
           (frame.cube && extent.y >= frame.cell.y - frame.tolerance);
  };
  if (std::ranges::none_of(shells, [&](const auto& shell) { return spans(shell, 0.98F); })) {
    return mesh.triangles;
  }
  // In a cube, a corner of a cliff is small too; but unlike a tree it is open towards two faces.
  const auto on_face = [&](float at, std::size_t axis) { return is_on_face(at, axis, frame); };
  std::vector<Triangle> body;
  for (const std::vector<Triangle>& shell : shells) {
    const Box box = bounds_of(shell);
    const bool cornered = frame.cube && (on_face(box.low.x, 0) || on_face(box.high.x, 0)) &&
                          (on_face(box.low.z, 2) || on_face(box.high.z, 2));
    if (cornered || spans(shell, 0.9F) || goes_on(shell, frame)) {
      body.insert(body.end(), shell.begin(), shell.end());
    }
  }
  return body;
}

/// Whether what rises above `floor` is a storey, which covers much of a cell, and not a roof ridge.
bool has_storey(std::span<const Triangle> body, float floor, const Frame& frame) {
  Box above;
  for (const Triangle& triangle : body) {
    Polygon polygon(triangle);
    polygon.clip(1, floor + 0.05F * frame.cell.y, Box::kFar);
    std::ranges::for_each(polygon.points(), [&](Vec3 point) { above.add(point); });
  }
  return !above.empty() && std::max(above.extent().x, above.extent().z) > 0.98F * frame.cell.x &&
         std::min(above.extent().x, above.extent().z) > 0.25F * frame.cell.x;
}

/// Where a piece's cells start on an axis, and how many there are.
std::pair<float, float> span_on(std::size_t axis, std::span<const Triangle> body,
                                const Frame& frame, std::optional<bool> overhang) {
  const Box box = bounds_of(body);
  const float size = along(frame.cell, axis);
  const float low = (along(box.low, axis) - along(frame.corner, axis)) / size;
  const float high = (along(box.high, axis) - along(frame.corner, axis)) / size;
  const float slack = frame.tolerance / size;
  const auto at = [&](float cells) { return along(frame.corner, axis) + cells * size; };
  if (overhang == true) {
    return {at(std::floor(axis == 1 ? low + kOverhang : (low + high) / 2)), 1};
  }
  // A piece of whole cells is on the grid wherever it lies, such as centred on a corner.
  const float whole = std::round(high - low);
  if (axis != 1 && whole >= 1 && std::abs(high - low - whole) <= slack &&
      std::abs(low - std::round(low)) > slack) {
    return {along(box.low, axis), whole};
  }
  const float spare = overhang == false ? slack : kOverhang;
  float first = std::floor(low + spare);
  float end = std::ceil(high - spare);
  if (end <= first) {
    first = std::floor((low + high) / 2 + slack);
    end = first + 1;
  }
  if (axis == 1 && has_storey(body, at(end), frame)) {
    ++end;
  }
  return {at(first), end - first};
}

bool reaches_into(std::span<const Triangle> body, const Box& box, float inset) {
  return std::ranges::any_of(body, [&](const Triangle& triangle) {
    Polygon polygon(triangle);
    polygon.clip(0, box.low.x + inset, box.high.x - inset);
    polygon.clip(2, box.low.z + inset, box.high.z - inset);
    polygon.clip(1, box.low.y, box.high.y);
    return !polygon.empty();
  });
}

bool are_joined(const std::vector<CellOffset>& cells) {
  Groups groups(cells.size());
  std::size_t apart = cells.size();
  for (std::size_t pair = 0; pair < cells.size() * cells.size(); ++pair) {
    const std::size_t one = pair / cells.size();
    const std::size_t other = pair % cells.size();
    const auto steps = [&](std::size_t axis) {
      return std::abs(cells[one][axis] - cells[other][axis]);
    };
    if (steps(0) + steps(1) + steps(2) == 1 && groups.find(one) != groups.find(other)) {
      groups.join(one, other);
      --apart;
    }
  }
  return apart == 1;
}

template <typename Visit>
void for_each_cell(CellOffset first, CellOffset end, const Visit& visit) {
  for (int y = first[1]; y < end[1]; ++y) {
    for (int z = first[2]; z < end[2]; ++z) {
      for (int x = first[0]; x < end[0]; ++x) {
        visit(CellOffset{x, y, z});
      }
    }
  }
}

/// The first and past-the-last cell that a triangle is in. One in a face belongs to the cell
/// behind.
std::pair<CellOffset, CellOffset> cells_of(const Triangle& triangle, const Frame& frame) {
  constexpr float kSpare = 0.1F;
  constexpr float kFarthest = 1e6F;
  const Box box = bounds_of({&triangle, 1});
  const Vec3 behind = unit(area_normal(triangle)) * (-2 * frame.tolerance);
  CellOffset first{};
  CellOffset end{1, 1, 1};
  for (std::size_t axis = 0; axis < 3; axis += frame.cube ? 1 : 2) {
    const auto cells = [&](Vec3 at) {
      return (along(at, axis) - along(frame.corner, axis)) / along(frame.cell, axis);
    };
    if (!(std::max(-cells(box.low), cells(box.high)) < kFarthest) ||
        cells(box.high) - cells(box.low) > kLongestPiece) {
      fail("a triangle spans more than {} cells of {}, or is very far out. Check --cell.",
           kLongestPiece, frame.cell.x);
    }
    first[axis] = static_cast<int>(std::floor(cells(box.low) + kSpare));
    end[axis] = static_cast<int>(std::ceil(cells(box.high) - kSpare));
    if (end[axis] <= first[axis]) {
      first[axis] = static_cast<int>(std::floor(cells((box.low + box.high) * 0.5F + behind)));
      end[axis] = first[axis] + 1;
    }
  }
  return {first, end};
}

}  // namespace

std::optional<Piece> fit_piece(const Mesh& mesh, const Frame& frame, std::optional<bool> overhang) {
  Piece piece{mesh, body_of(mesh, frame), {}};
  CellOffset counts{1, 1, 1};
  Vec3 origin{frame.cell.x / 2, 0, frame.cell.z / 2};
  for (std::size_t axis = 0; axis < 3; axis += frame.cube ? 1 : 2) {
    const auto [start, count] = span_on(axis, piece.body, frame, overhang);
    if (!(count <= kLongestPiece)) {
      return std::nullopt;
    }
    along(origin, axis) += start;
    counts[axis] = static_cast<int>(count);
  }
  for (std::vector<Triangle>* triangles : {&piece.mesh.triangles, &piece.body}) {
    for (Triangle& triangle : *triangles) {
      triangle = placed(triangle, {nullptr, origin * -1});
    }
  }
  for_each_cell({}, counts, [&](CellOffset cell) { piece.cells.push_back(cell); });
  std::vector<CellOffset> filled = piece.cells;
  std::erase_if(filled, [&](CellOffset cell) {
    return !reaches_into(piece.body, frame.box_of(cell), 0.1F * frame.cell.x);
  });
  if (are_joined(filled)) {
    piece.cells = std::move(filled);
  }
  return piece;
}

std::vector<Mesh> cut_into_cells(const Mesh& mesh, const Frame& frame) {
  Groups groups(mesh.triangles.size());
  std::map<CellOffset, std::size_t> first_in_cell;
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    const auto [first, end] = cells_of(mesh.triangles[index], frame);
    for_each_cell(first, end, [&](CellOffset cell) {
      groups.join(index, first_in_cell.emplace(cell, index).first->second);
    });
  }
  std::vector<Mesh> meshes;
  std::map<std::size_t, std::size_t> mesh_of_group;
  for (const auto& [cell, triangle] : first_in_cell) {
    if (mesh_of_group.emplace(groups.find(triangle), meshes.size()).second) {
      meshes.push_back({fmt::format("{}_{}", mesh.name, fmt::join(cell, "_")), {}});
    }
  }
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    meshes[mesh_of_group[groups.find(index)]].triangles.push_back(mesh.triangles[index]);
  }
  return meshes;
}

}  // namespace holm::kit
