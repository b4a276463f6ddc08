// Oskar Stålberg's grid: triangles are paired at random, every face is cut into quads, and the
// points are moved until each quad is nearly a square.

#include <numbers>

#include "base/fail.hpp"
#include "holm/random.hpp"
#include "holm/surface.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

/// The side of the first triangles, at which the quads have an area of about 1.
constexpr float kSide = 2.24F;
constexpr float kRise = kSide * std::numbers::sqrt3_v<float> / 2;

class Quilt {
 public:
  Quilt(const Surface& triangles, std::uint64_t seed)
      : triangles_(&triangles),
        coarse_(triangles.faces()),
        mates_(triangles.cells(), kAlone),
        middles_(std::size_t{3} * triangles.cells(), kNoCell),
        random_(seed) {
    std::ranges::transform(coarse_.points, std::back_inserter(fine.points),
                           [](Vec3 point) { return point * kSide; });
    const Grid grid = triangles.grid(0, false, {{0, 0}, {1, 1}, {2, 2}});
    hops_.reserve(middles_.size());
    for (Cell cell = 0; cell < grid.cells(); ++cell) {
      std::ranges::copy(grid.hops().subspan(std::size_t{3} * grid.shape(cell), 3),
                        std::back_inserter(hops_));
    }
    pair_triangles();  // In blocks along strips that run left and right in turn, which is the
                       // solver's order.
    constexpr int kBlock = 7;
    const int columns = divide_up(triangles.width(), 2 * kBlock);
    for (int block = 0; block < columns * divide_up(triangles.rows(), kBlock); ++block) {
      const int top = block / columns * kBlock;
      const int left =
          2 * kBlock * (block / columns % 2 == 0 ? block % columns : columns - 1 - block % columns);
      for (int y = top; y < std::min(top + kBlock, triangles.rows()); ++y) {
        for (int x = left; x < std::min(left + 2 * kBlock, triangles.width()); ++x) {
          cut(static_cast<Cell>(x + y * triangles.width()));
        }
      }
    }
  }

  Faces fine;

 private:
  static constexpr int kAlone = -1;

  [[nodiscard]] Cell beside(Cell cell, int side) const {
    const Hop hop = hops_[std::size_t{3} * cell + static_cast<std::size_t>(side)];
    return hop.offset == 0 ? kNoCell : cell + static_cast<Cell>(hop.offset);
  }

  bool pair(Cell cell, int side) {
    const Cell other = beside(cell, side);
    if (other == kNoCell || mates_[cell] != kAlone || mates_[other] != kAlone) {
      return false;
    }
    mates_[cell] = mates_[other] = side;
    return true;
  }

  /// Six triangles around a point would make six quads meet, so each point loses an edge first. In
  /// row order, the three triangles below it always have one to spare.
  void pair_triangles() {
    const auto width = static_cast<Cell>(triangles_->width());
    for (Cell below = width; below < triangles_->cells(); ++below) {
      const Cell x = below % width;
      if ((x + below / width) % 2 == 0 && x > 0 && x + 1 < width) {
        const Cell above = below - width;
        const std::array<std::pair<Cell, int>, 6> edges{
            {{below, 0}, {below, 1}, {above, 0}, {above, 1}, {below - 1, 2}, {below + 1, 2}}};
        bool lost = std::ranges::any_of(
            edges, [&](auto edge) { return mates_[edge.first] == edge.second; });
        for (std::size_t edge = random_.below(6), tries = 0; !lost && tries < 6; ++edge, ++tries) {
          lost = pair(edges[edge % 6].first, edges[edge % 6].second);
        }
      }
    }
    for (Cell tries = 0; tries < 2 * triangles_->cells(); ++tries) {
      const Cell cell = random_.below(triangles_->cells());
      pair(cell, static_cast<int>(random_.below(3)));
    }
  }

  std::uint32_t add_point(Vec3 point) {
    fine.points.push_back(point);
    return static_cast<std::uint32_t>(fine.points.size() - 1);
  }

  std::uint32_t middle_of(Cell cell, std::size_t side) {
    std::uint32_t& middle = middles_[std::size_t{3} * cell + side];
    if (middle == kNoCell) {
      middle = add_point(
          (fine.points[coarse_[cell][side]] + fine.points[coarse_[cell][(side + 1) % 3]]) * 0.5F);
      if (const Cell other = beside(cell, static_cast<int>(side)); other != kNoCell) {
        middles_[std::size_t{3} * other + side] = middle;
      }
    }
    return middle;
  }

  /// Cuts a triangle, or a pair from its first, into a quad at each corner.
  void cut(Cell cell) {
    const bool alone = mates_[cell] == kAlone;
    const Cell mate = alone ? cell : beside(cell, mates_[cell]);
    if (mate < cell) {
      return;
    }
    const std::size_t count = alone ? 3 : 4;
    std::array<std::uint32_t, 4> corners{};
    std::array<std::uint32_t, 4> middles{};
    Vec3 sum;
    for (std::size_t index = 0; index < count; ++index) {
      const Cell owner = index < 2 ? cell : mate;
      const std::size_t side =
          alone ? index : (static_cast<std::size_t>(mates_[cell]) + 1 + index % 2) % 3;
      corners[index] = coarse_[owner][side];
      middles[index] = middle_of(owner, side);
      sum = sum + fine.points[corners[index]];
    }
    const std::uint32_t centre = add_point(sum * (1 / static_cast<float>(count)));
    for (std::size_t index = 0; index < count; ++index) {
      fine.add(
          std::array{centre, middles[(index + count - 1) % count], corners[index], middles[index]});
    }
  }

  const Surface* triangles_;
  Faces coarse_;
  std::vector<Hop> hops_;
  /// For each triangle, the side that it shares with its mate.
  std::vector<int> mates_;
  std::vector<std::uint32_t> middles_;
  Random random_;
};

/// Each quad pulls its corners towards the unit square that lies nearest to it.
Faces relaxed(Faces faces) {
  constexpr int kRounds = 40;
  const auto turn = [](Vec3 way) { return orient(way, 1); };
  std::vector<float> shares(faces.points.size());
  std::ranges::for_each(faces.corners, [&](std::uint32_t point) { ++shares[point]; });
  std::vector<Vec3> pulls;
  for (int round = 0; round < kRounds; ++round) {
    pulls.assign(faces.points.size(), {});
    for (Cell cell = 0; cell < faces.size(); ++cell) {
      const auto at = [&](std::size_t corner) { return faces.points[faces[cell][corner]]; };
      const Vec3 centre = (at(0) + at(1) + at(2) + at(3)) * 0.25F;
      Vec3 arm = unit(at(0) - at(2) - turn(at(1) - at(3))) * (std::numbers::sqrt2_v<float> / 2);
      for (const std::uint32_t point : faces[cell]) {
        pulls[point] = pulls[point] + centre + arm;
        arm = turn(arm);
      }
    }
    std::ranges::transform(pulls, shares, faces.points.begin(),
                           [](Vec3 pull, float share) { return pull * (1 / share); });
  }
  return faces;
}

}  // namespace

Surface Surface::irregular(int width, int height, std::uint64_t seed) {
  check_grid_size({width, height, 1});
  const auto count = [](int length, float step) {
    return std::max(1, static_cast<int>(static_cast<float>(length) / step));
  };
  const auto faces = std::make_shared<const Faces>(
      std::move(Quilt(triangles(count(width, kSide / 2), count(height, kRise)), seed).fine));
  Surface surface(*faces);
  surface.faces_ = [faces] { return relaxed(*faces); };
  return surface;
}

}  // namespace holm
