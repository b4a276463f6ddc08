// Surfaces whose neighbours are found from faces, or listed.

#include <algorithm>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "holm/surface.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

constexpr std::uint32_t end_of(Cell cell, std::size_t side) {
  return cell * 16 + static_cast<std::uint32_t>(side);
}

void check_count(std::size_t cells) {
  if (cells == 0 || cells >= kMaxCells) {
    fail("there are {} cells; a grid has from 1 to {}.", cells, kMaxCells - 1);
  }
}

std::uint8_t checked_sides(std::size_t sides, Cell cell) {
  if (sides > Surface::kMostSides) {
    fail("cell {} has {} sides, and the most is {}.", cell, sides, Surface::kMostSides);
  }
  return static_cast<std::uint8_t>(sides);
}

/// The sides of all faces, grouped by the point that they start from.
class Spokes {
 public:
  struct Spoke {
    std::uint32_t to;
    std::uint32_t end;
  };

  explicit Spokes(const Faces& faces)
      : starts_(faces.points.size() + 2), spokes_(faces.corners.size()) {
    for (const std::uint32_t point : faces.corners) {
      if (point >= faces.points.size()) {
        fail("a face has point {}, but there are only {}.", point, faces.points.size());
      }
      ++starts_[point + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Cell cell = 0; cell < faces.size(); ++cell) {
      const std::span<const std::uint32_t> face = faces[cell];
      for (std::size_t side = 0; side < face.size(); ++side) {
        spokes_[starts_[face[side] + 1]++] = {face[side + 1 < face.size() ? side + 1 : 0],
                                              end_of(cell, side)};
      }
    }
  }

  [[nodiscard]] std::span<const Spoke> from(std::uint32_t point) const {
    return std::span(spokes_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

  /// The face and side that run from one point to another, or `kNoCell`.
  [[nodiscard]] std::uint32_t find(std::uint32_t point, std::uint32_t to) const {
    std::uint32_t found = kNoCell;
    for (const Spoke spoke : from(point)) {
      found = spoke.to == to ? spoke.end : found;
    }
    return found;
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Spoke> spokes_;
};

void check_manifold(const Faces& faces) {
  constexpr std::size_t kMostAtAPoint = 1024;
  const Spokes spokes(faces);
  const auto text = [&](std::uint32_t point) {
    return fmt::format("({}, {}, {})", faces.points[point].x, faces.points[point].y,
                       faces.points[point].z);
  };
  for (std::uint32_t point = 0; point < faces.points.size(); ++point) {
    if (spokes.from(point).size() > kMostAtAPoint) {
      fail("over {} faces meet at {}.", kMostAtAPoint, text(point));
    }
    for (const auto [to, end] : spokes.from(point)) {
      const std::uint32_t same = spokes.find(point, to);
      const std::uint32_t back = spokes.find(to, point);
      if (faces[end / 16].size() < 3 || std::ranges::count(faces[end / 16], point) > 1) {
        fail("face {} has fewer than three corners, or two at {}.", end / 16, text(point));
      }
      if (same != end && back != kNoCell) {
        fail("faces {}, {} and {} share the edge from {} to {}, so the mesh is not manifold.",
             end / 16, same / 16, back / 16, text(point), text(to));
      }
      if (same != end) {
        fail("faces {} and {} run the same way along the edge from {} to {}. Flip one's normal.",
             end / 16, same / 16, text(point), text(to));
      }
    }
  }
}

}  // namespace

Vec3 Faces::middle(Cell face) const {
  Vec3 sum;
  std::ranges::for_each((*this)[face], [&](std::uint32_t point) { sum = sum + points[point]; });
  return sum * (1 / static_cast<float>((*this)[face].size()));
}

void Faces::add(std::span<const std::uint32_t> face) {
  corners.insert(corners.end(), face.begin(), face.end());
  starts.push_back(static_cast<std::uint32_t>(corners.size()));
}

Surface::Surface(const Faces& faces) : width_(static_cast<int>(faces.size())), rows_(1) {
  const auto table = std::make_shared<Table>();
  table->sides.resize(faces.size());
  for (Cell cell = 0; cell < faces.size(); ++cell) {
    table->sides[cell] = checked_sides(faces[cell].size(), cell);
  }
  const std::size_t sides = std::ranges::max(table->sides);
  table->links.assign(faces.size() * sides, kNoCell);
  const Spokes spokes(faces);
  for (std::uint32_t point = 0; point < faces.points.size(); ++point) {
    for (const auto [to, end] : spokes.from(point)) {
      table->links[end / 16 * sides + end % 16] = spokes.find(to, point);
    }
  }
  sides_ = static_cast<int>(sides);
  table_ = table;
}

std::vector<Joint> Surface::joints() const {
  std::set<std::pair<int, int>> pairs;
  for (Cell cell = 0; cell < cells(); ++cell) {
    for (int side = 0; side < sides_; ++side) {
      if (const Link to = link(cell, side); to.cell != kNoCell && side <= to.side) {
        pairs.emplace(side, to.side);
      }
    }
  }
  std::vector<Joint> found(pairs.size());
  std::ranges::transform(pairs, found.begin(),
                         [](auto pair) { return Joint{pair.first, pair.second}; });
  return found;
}

Surface Surface::from_faces(Faces faces) {
  check_count(faces.size());
  for (Cell cell = 0; cell < faces.size(); ++cell) {
    if (checked_sides(faces[cell].size(), cell) == 0) {
      fail("face {} has no corners.", cell);
    }
  }
  check_manifold(faces);
  Surface surface(faces);
  surface.faces_ = [kept = std::make_shared<const Faces>(std::move(faces))] { return *kept; };
  return surface;
}

Surface Surface::from_graph(std::span<const std::vector<Cell>> neighbours) {
  check_count(neighbours.size());
  const auto table = std::make_shared<Table>();
  for (Cell cell = 0; cell < neighbours.size(); ++cell) {
    table->sides.push_back(checked_sides(neighbours[cell].size(), cell));
  }
  const std::size_t sides = std::max<std::size_t>(1, std::ranges::max(table->sides));
  table->links.assign(neighbours.size() * sides, kNoCell);
  for (Cell cell = 0; cell < neighbours.size(); ++cell) {
    for (std::size_t side = 0; side < neighbours[cell].size(); ++side) {
      const Cell other = neighbours[cell][side];
      if (other == kNoCell || table->links[cell * sides + side] != kNoCell) {
        continue;
      }
      if (other >= neighbours.size() || other == cell) {
        fail("side {} of cell {} leads to cell {}, which is {}.", side, cell, other,
             other == cell ? "itself" : "not there");
      }
      // Two cells that share several sides list them in opposite orders.
      std::size_t back = neighbours[other].size() - 1;
      while (back < neighbours[other].size() &&
             (neighbours[other][back] != cell || table->links[other * sides + back] != kNoCell)) {
        --back;
      }
      if (back >= neighbours[other].size()) {
        fail("side {} of cell {} leads to cell {}, which does not lead back.", side, cell, other);
      }
      table->links[cell * sides + side] = end_of(other, back);
      table->links[other * sides + back] = end_of(cell, side);
    }
  }
  Surface surface(static_cast<int>(neighbours.size()), 1, static_cast<int>(sides), {});
  surface.table_ = table;
  return surface;
}

}  // namespace holm
