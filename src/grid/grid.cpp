#include "holm/grid.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"

namespace holm {
namespace {

// The shape of a cell in a box has one bit for each side, set where that side is on the border.

std::uint32_t border_bits(int coordinate, int length) {
  return (coordinate == length - 1 ? 1U : 0U) | (coordinate == 0 ? 2U : 0U);
}

/// 0 and 1 for even and odd, 2 for the first and 3 for the last.
std::uint32_t parity_of(int coordinate, int length) {
  if (coordinate == 0) {
    return 2;
  }
  return coordinate == length - 1 ? 3 : static_cast<std::uint32_t>(coordinate % 2);
}

/// The direction of the link from `side` of `cell`, whose joint is added to `joints` if it is new.
std::uint32_t direction_of(Cell cell, int side, Link link, std::vector<Joint>& joints) {
  const bool backwards = std::pair(link.side, link.cell) < std::pair(side, cell);
  const Joint joint{std::min(side, link.side), std::max(side, link.side), link.twist};
  const auto index = static_cast<std::uint32_t>(std::ranges::find(joints, joint) - joints.begin());
  if (index == joints.size()) {
    joints.push_back(joint);
  }
  return 2 * index + (backwards ? 1 : 0);
}

}  // namespace

void check_grid_size(Size size) {
  const int least = std::min({size.width, size.height, size.depth});
  const double cells = 1.0 * size.width * size.height * size.depth;
  if (least < 1 || cells > kMaxCells) {
    fail("A size of {}x{}{} is out of range: a grid has from 1 to {} cells.", size.width,
         size.height, size.depth == 1 ? "" : fmt::format("x{}", size.depth), kMaxCells);
  }
}

Grid::Grid(Size size, int sides, Shapes shapes, Table table)
    : size_(size),
      cells_(static_cast<Cell>(size.width * size.height * size.depth)),
      sides_(sides),
      shapes_(shapes),
      table_(std::make_shared<const Table>(std::move(table))) {}

Grid Grid::square(int width, int height, Wrap wrap) { return box({width, height, 1}, 2, wrap); }

Grid Grid::cube(Size size, Wrap wrap) { return box(size, 3, wrap); }

Grid Grid::box(Size size, int axes, Wrap wrap) {
  check_grid_size(size);
  const std::array lengths{size.width, size.height, size.depth};
  const std::array strides{1, size.width, size.width * size.height};
  const auto sides = static_cast<std::uint32_t>(2 * axes);
  Table table;
  for (int axis = 0; axis < axes; ++axis) {
    table.joints.push_back({2 * axis, 2 * axis + 1, 0});
  }
  table.hops.reserve(std::size_t{sides} << sides);
  for (std::uint32_t shape = 0; shape < 1U << sides; ++shape) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      const std::size_t axis = side / 2;
      const int step = side % 2 == 0 ? strides[axis] : -strides[axis];
      if (((shape >> side) & 1U) == 0) {
        table.hops.push_back({step, side});
      } else if (wrap[axis]) {
        table.hops.push_back({-step * (lengths[axis] - 1), side});
      } else {
        table.hops.push_back({0, sides});
      }
    }
  }
  return {size, 2 * axes, Shapes::kBorders, std::move(table)};
}

Grid Grid::from_links(int sides, std::span<const Link> links) {
  const auto stride = static_cast<std::size_t>(sides);
  if (sides < 1 || links.empty() || links.size() % stride != 0 ||
      links.size() / stride > kMaxCells) {
    fail("{} links are not a table of {} sides and from 1 to {} cells.", links.size(), sides,
         kMaxCells);
  }
  const auto cells = static_cast<Cell>(links.size() / stride);
  Table table;
  table.hops.resize(links.size());
  for (std::size_t index = 0; index < links.size(); ++index) {
    const Link link = links[index];
    const Link back{static_cast<Cell>(index / stride), static_cast<int>(index % stride),
                    link.twist};
    if (link.cell == kNoCell) {
      continue;
    }
    if (link.cell >= cells || link.side < 0 || link.side >= sides || link == back ||
        links[link.cell * stride + static_cast<std::size_t>(link.side)] != back) {
      fail("Side {} of cell {} leads to side {} of cell {}, which does not lead back.", back.side,
           back.cell, link.side, link.cell);
    }
    table.hops[index] = {static_cast<std::int32_t>(link.cell - back.cell),
                         direction_of(back.cell, back.side, link, table.joints)};
  }
  for (std::size_t index = 0; index < links.size(); ++index) {
    if (links[index].cell == kNoCell) {
      table.hops[index].direction = 2 * static_cast<std::uint32_t>(table.joints.size());
    }
  }
  return {{static_cast<int>(cells), 1, 1}, sides, Shapes::kOwn, std::move(table)};
}

Grid Grid::from_rule(Size size, int sides, std::vector<Joint> joints, bool repeats,
                     const std::function<void(Cell, std::span<Link>)>& links_of) {
  check_grid_size(size);
  Table table{std::move(joints), {}};
  const auto directions = 2 * static_cast<std::uint32_t>(table.joints.size());
  const auto count = static_cast<std::size_t>(sides);
  std::vector<std::uint32_t> by_sides(count * count, directions);
  for (std::uint32_t direction = directions; direction-- > 0;) {
    const Joint joint = table.joints[direction / 2];
    const auto [from, to] = direction % 2 == 0 ? std::pair(joint.side, joint.other_side)
                                               : std::pair(joint.other_side, joint.side);
    by_sides.at(static_cast<std::size_t>(from) * count + static_cast<std::size_t>(to)) = direction;
  }
  std::vector<Link> links(count);
  const auto set_hops = [&](Cell cell, std::span<Hop> hops) {
    links_of(cell, links);
    for (std::size_t side = 0; side < count; ++side) {
      const Cell other = links[side].cell;
      const auto back = static_cast<std::size_t>(links[side].side);
      if (other == kNoCell) {
        hops[side].direction = directions;
      } else if (by_sides[side * count + back] == directions) {
        fail("Side {} of cell {} meets side {} of another, which is no joint.", side, cell, back);
      } else {
        hops[side].offset = static_cast<std::int32_t>(other - cell);
        hops[side].direction =
            by_sides[side * count + back] + (back == side && other < cell ? 1 : 0);
      }
    }
  };
  const auto shapes = static_cast<Cell>(repeats ? 64 : size.width * size.height * size.depth);
  table.hops.resize(shapes * count);
  for (Cell shape = 0; shape < shapes; ++shape) {
    const auto place = [shape](unsigned axis, int length) {
      return std::min(std::array{2, 1, 0, length}[shape >> 2 * axis & 3U], length - 1);
    };
    set_hops(repeats ? static_cast<Cell>(place(0, size.width) +
                                         size.width * (place(1, size.height) +
                                                       size.height * place(2, size.depth)))
                     : shape,
             std::span(table.hops).subspan(shape * count, count));
  }
  return {size, sides, repeats ? Shapes::kParity : Shapes::kOwn, std::move(table)};
}

std::array<int, 3> Grid::position(Cell cell) const {
  const auto index = static_cast<int>(cell);
  const int row = index / size_.width;
  return {index % size_.width, row % size_.height, row / size_.height};
}

std::uint32_t Grid::shape(Cell cell) const {
  if (shapes_ == Shapes::kOwn) {
    return cell;
  }
  const auto [x, y, z] = position(cell);
  if (shapes_ == Shapes::kParity) {
    return parity_of(x, size_.width) | parity_of(y, size_.height) << 2U |
           parity_of(z, size_.depth) << 4U;
  }
  const std::uint32_t flat = border_bits(x, size_.width) | border_bits(y, size_.height) << 2U;
  return sides_ == 4 ? flat : flat | border_bits(z, size_.depth) << 4U;
}

Cell Grid::run_length(Cell cell) const {
  const auto width = static_cast<Cell>(size_.width);
  const Cell x = cell % width;
  return is_box() && x > 0 && x + 1 < width ? width - 1 - x : 1;
}

Link Grid::link(Cell cell, int side) const {
  const Hop hop = this->hop(cell, side);
  if (hop.direction == directions()) {
    return {};
  }
  const Joint joint = joints()[hop.direction / 2];
  return {cell + static_cast<Cell>(hop.offset),
          hop.direction % 2 == 0 ? joint.other_side : joint.side, joint.twist};
}

}  // namespace holm
