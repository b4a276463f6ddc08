#include "kit/frame.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "mesh/shells.hpp"

namespace holm::kit {
namespace {

using Pieces = std::vector<std::span<const Triangle>>;

/// The value with the most others within `near(value)` above it; of equals, the largest.
template <typename Near>
float commonest(std::vector<float> values, const Near& near) {
  std::ranges::sort(values);
  float best = 0;
  std::size_t most = 0;
  for (std::size_t first = 0, end = 0; first < values.size(); ++first) {
    while (end < values.size() && values[end] <= values[first] + near(values[first])) {
      ++end;
    }
    if (end - first >= most) {
      most = end - first;
      best = values[(first + end) / 2];
    }
  }
  return best;
}

/// Exporters leave noise in the last digits of what was a round number.
float rounded(float value, float scale) {
  double step = 1e-9;
  while (step * 10 < scale / 500) {
    step *= 10;
  }
  return static_cast<float>(std::round(value / step) * step) + 0.0F;
}

float infer_width(const Pieces& pieces) {
  std::vector<float> widths;
  for (const auto piece : pieces) {
    const Vec3 extent = bounds_of(piece).extent();
    widths.push_back(std::max(extent.x, extent.z));
  }
  // Many small details must not outvote the tiles that they stand on.
  const float widest = std::ranges::max(widths);
  std::erase_if(widths, [&](float width) { return width < widest / 8; });
  const float width = commonest(widths, [](float value) { return value / 200; });
  if (!(width > 0)) {
    fail("the meshes have no width.");
  }
  return rounded(width, width);
}

/// Where the pieces that span a whole cell start, within a cell of the origin.
float infer_level_corner(const Pieces& pieces, std::size_t axis, float width, float tolerance) {
  std::vector<float> starts;
  for (const auto piece : pieces) {
    const Box box = bounds_of(piece);
    if (std::abs(along(box.extent(), axis) - width) <= 2 * tolerance) {
      const float start = along(box.low, axis);
      starts.push_back(start - width * std::floor(start / width + 0.75F));
    }
  }
  return starts.empty() ? -width / 2
                        : rounded(commonest(starts, [&](float) { return tolerance; }), width);
}

/// The likely floor of a cell that the fewest pieces pass through.
float infer_floor(const Pieces& pieces, float height, float tolerance) {
  std::vector<Box> boxes;
  std::vector<float> lows;
  for (const auto piece : pieces) {
    lows.push_back(boxes.emplace_back(bounds_of(piece)).low.y);
  }
  const auto crossings = [&](float floor) {
    return std::ranges::count_if(boxes, [&](const Box& box) {
      return std::floor((box.low.y + tolerance - floor) / height) <
             std::floor((box.high.y - tolerance - floor) / height);
    });
  };
  const float lowest = rounded(commonest(lows, [&](float) { return tolerance; }), height);
  return std::ranges::min({0.0F, -height / 2, lowest}, {}, crossings);
}

std::ptrdiff_t several_of(const Pieces& pieces) {
  return std::max<std::ptrdiff_t>(2, std::ssize(pieces) / 8);
}

/// The highest level, or else the lowest, at which several pieces end open.
std::optional<float> open_end(const Pieces& pieces, bool top, float tolerance) {
  std::vector<float> ends;
  for (const auto piece : pieces) {
    const Box box = bounds_of(piece);
    if (const float y = top ? box.high.y : box.low.y; ends_open(piece, {0, 1, 0}, y, tolerance)) {
      ends.push_back(y);
    }
  }
  std::ranges::sort(ends, {}, [&](float y) { return top ? -y : y; });
  const auto several = static_cast<std::size_t>(several_of(pieces));
  for (std::size_t first = 0; first + several <= ends.size(); ++first) {
    if (std::abs(ends[first + several - 1] - ends[first]) <= tolerance) {
      return ends[first + several / 2];
    }
  }
  return std::nullopt;
}

/// From where walls start to where they end; or else the width.
float infer_height(const Pieces& pieces, float width, float tolerance) {
  const std::optional<float> low = open_end(pieces, false, tolerance);
  const std::optional<float> high = open_end(pieces, true, tolerance);
  return low && high && *high - *low > width / 8 ? rounded(*high - *low, width) : width;
}

/// A kit stacks if several pieces have open walls that end in the top of their cell.
bool stacks(const Pieces& pieces, const Frame& frame) {
  const auto stacking = std::ranges::count_if(pieces, [&](std::span<const Triangle> piece) {
    const Box box = bounds_of(piece);
    const float top =
        frame.corner.y + frame.cell.y * std::round((box.high.y - frame.corner.y) / frame.cell.y);
    const auto is_lid = [&](const Triangle& triangle) {
      return lies_in(triangle, 1, top, frame.tolerance);
    };
    return std::abs(box.high.y - top) <= frame.tolerance && box.extent().y > frame.cell.y / 4 &&
           std::ranges::none_of(piece, is_lid);
  });
  return stacking >= several_of(pieces);
}

}  // namespace

Box Frame::box_of(CellOffset offset) const {
  constexpr float kEndless = 1e30F;
  Box box{position_of(offset) - Vec3{cell.x / 2, 0, cell.z / 2}, {}};
  box.high = box.low + cell;
  if (!cube) {
    box.low.y = -kEndless;
    box.high.y = kEndless;
  }
  return box;
}

bool lies_in(const Triangle& triangle, std::size_t axis, float at, float tolerance) {
  return std::ranges::all_of(triangle.corners, [&](const Vertex& corner) {
    return std::abs(along(corner.position, axis) - at) <= tolerance;
  });
}

bool ends_open(std::span<const Triangle> piece, Vec3 normal, float at, float tolerance) {
  using Point = std::array<long long, 3>;
  std::map<std::pair<Point, Point>, int> uses;
  for (const Triangle& triangle : piece) {
    std::vector<Point> points;
    for (const Vertex& corner : triangle.corners) {
      if (std::abs(dot(corner.position, normal) - at) <= tolerance) {
        const Vec3 flat =
            (corner.position - normal * dot(corner.position, normal)) * (1 / tolerance);
        points.push_back({std::llround(flat.x), std::llround(flat.y), std::llround(flat.z)});
      }
    }
    if (points.size() == 3) {
      return false;
    }
    if (points.size() == 2) {
      ++uses[std::minmax(points[0], points[1])];
    }
  }
  return std::ranges::any_of(uses, [](const auto& edge) { return edge.second == 1; });
}

Frame infer_frame(std::span<const Mesh> meshes, GridKind grid, KitParams params, Lattice lattice,
                  float usual_width) {
  if (params.cell.size() > 2 ||
      std::ranges::any_of(params.cell, [](double length) { return length <= 0; })) {
    fail("cell must be a width, or a width and a height, above 0.");
  }
  if (!params.corner.empty() && params.corner.size() != 3) {
    fail("corner must be three numbers, as in -1,0,-1.");
  }
  // A merged mesh has no pieces yet, and its shells stand in for them.
  std::vector<std::vector<Triangle>> shells;
  Pieces pieces;
  if (meshes.size() == 1 && lattice == Lattice::kSquares) {
    shells = shells_of(meshes[0].triangles,
                       length(bounds_of(meshes[0].triangles).extent()) * 1e-5F + 1e-20F);
    pieces.assign(shells.begin(), shells.end());
  } else {
    for (const Mesh& mesh : meshes) {
      pieces.emplace_back(mesh.triangles);
    }
  }

  Frame frame;
  frame.lattice = lattice;
  if (params.cell.empty()) {
    params.cell = {lattice == Lattice::kSquares ? infer_width(pieces)
                                                : rounded(usual_width, usual_width)};
  }
  const auto width = static_cast<float>(params.cell.front());

  frame.tolerance = static_cast<float>(params.tolerance.value_or(kDefaultTolerance * width));
  frame.colour_tolerance = params.colour_tolerance.value_or(kDefaultColourTolerance);
  if (frame.tolerance > width / 8) {
    fail("a tolerance of {} is too large for cells of {}.", frame.tolerance, width);
  }
  const auto set_height = [&](float height) {
    frame.cell = {width, height, width};
    if (params.corner.empty()) {
      frame.corner = {infer_level_corner(pieces, 0, width, frame.tolerance),
                      infer_floor(pieces, height, frame.tolerance),
                      infer_level_corner(pieces, 2, width, frame.tolerance)};
    } else {
      frame.corner = {static_cast<float>(params.corner[0]), static_cast<float>(params.corner[1]),
                      static_cast<float>(params.corner[2])};
    }
  };
  set_height(static_cast<float>(params.cell.back()));
  if (params.cell.size() < 2 && !stacks(pieces, frame)) {
    set_height(infer_height(pieces, width, frame.tolerance));
  }
  if (lattice != Lattice::kSquares) {
    frame.corner.x = frame.corner.z = -width / 2;
  }
  frame.cube = grid == GridKind::kCube || (grid == GridKind::kAuto && stacks(pieces, frame));
  return frame;
}

std::string describe_frame(const Frame& frame) {
  if (frame.lattice != Lattice::kSquares) {
    constexpr std::array kShapes{"", "hexagons in rows", "hexagons in columns", "triangles",
                                 "squares and triangles"};
    return fmt::format(
        "Cells are {}, {} wide{}.", kShapes.at(static_cast<std::size_t>(frame.lattice)),
        frame.cell.x,
        frame.cube ? fmt::format(" and {} high, with a floor at {}", frame.cell.y, frame.corner.y)
                   : "");
  }
  return fmt::format("Cells are {}, with a corner at {},{},{}.",
                     frame.cube
                         ? fmt::format("cubes {} wide and {} high", frame.cell.x, frame.cell.y)
                         : fmt::format("squares {} wide", frame.cell.x),
                     frame.corner.x, frame.corner.y, frame.corner.z);
}

}  // namespace holm::kit
