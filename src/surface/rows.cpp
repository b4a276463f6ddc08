// Hexagons and triangles, whose neighbours follow from their places.

#include <numbers>

#include "base/fail.hpp"
#include "holm/surface.hpp"

namespace holm {
namespace {

using Step = std::array<int, 2>;

constexpr float kRise = std::numbers::sqrt3_v<float> / 2;

/// Corners lie on a fine lattice, from which the points that are in use are numbered.
template <typename Corners>
Faces faces_on_lattice(Step cells, Step lattice, std::array<float, 2> unit,
                       const Corners& corners) {
  Faces faces;
  std::vector<std::uint32_t> numbers(
      static_cast<std::size_t>(lattice[0]) * static_cast<std::size_t>(lattice[1]), kNoCell);
  for (int cell = 0; cell < cells[0] * cells[1]; ++cell) {
    for (const auto [x, y] : corners(cell % cells[0], cell / cells[0])) {
      std::uint32_t& number = numbers[static_cast<std::size_t>(std::int64_t{y} * lattice[0] + x)];
      if (number == kNoCell) {
        number = static_cast<std::uint32_t>(faces.points.size());
        faces.points.push_back(
            {static_cast<float>(x) * unit[0], 0, static_cast<float>(y) * unit[1]});
      }
      faces.corners.push_back(number);
    }
    faces.starts.push_back(static_cast<std::uint32_t>(faces.corners.size()));
  }
  return faces;
}

int shift_of(int line, Stagger stagger) { return stagger.shifts(line) ? 1 : 0; }

Faces hexagon_faces(int width, int height, Stagger stagger) {
  using Six = std::array<Step, 6>;
  if (stagger.columns) {
    return faces_on_lattice({width, height}, {3 * width + 2, 2 * height + 2}, {0.5F, kRise},
                            [&](int column, int row) {
                              const int x = 3 * column + 2;
                              const int y = 2 * row + 1 + shift_of(column, stagger);
                              return Six{{{x + 2, y},
                                          {x + 1, y - 1},
                                          {x - 1, y - 1},
                                          {x - 2, y},
                                          {x - 1, y + 1},
                                          {x + 1, y + 1}}};
                            });
  }
  return faces_on_lattice({width, height}, {2 * width + 2, 3 * height + 2}, {kRise, 0.5F},
                          [&](int column, int row) {
                            const int x = 2 * column + 1 + shift_of(row, stagger);
                            const int y = 3 * row + 2;
                            return Six{{{x + 1, y + 1},
                                        {x + 1, y - 1},
                                        {x, y - 2},
                                        {x - 1, y - 1},
                                        {x - 1, y + 1},
                                        {x, y + 2}}};
                          });
}

Faces triangle_faces(int width, int height) {
  using Three = std::array<Step, 3>;
  return faces_on_lattice(
      {width, height}, {width + 2, height + 1}, {0.5F, kRise}, [](int x, int y) {
        return (x + y) % 2 == 0 ? Three{{{x + 2, y + 1}, {x + 1, y}, {x, y + 1}}}
                                : Three{{{x, y}, {x + 1, y + 1}, {x + 2, y}}};
      });
}

Step hexagon_step(Step at, std::size_t side, Stagger stagger) {
  if (stagger.columns) {
    const int low = shift_of(at[0], stagger);
    return std::array<Step, 6>{
        {{1, low - 1}, {0, -1}, {-1, low - 1}, {-1, low}, {0, 1}, {1, low}}}[side];
  }
  const int east = shift_of(at[1], stagger);
  return std::array<Step, 6>{
      {{1, 0}, {east, -1}, {east - 1, -1}, {-1, 0}, {east - 1, 1}, {east, 1}}}[side];
}

Step triangle_step(Step at, std::size_t side) {
  const int sign = (at[0] + at[1]) % 2 == 0 ? 1 : -1;
  return std::array<Step, 3>{{{sign, 0}, {-sign, 0}, {0, sign}}}[side];
}

void check_even(int length, bool wraps, std::string_view lines) {
  if (wraps && length % 2 != 0) {
    fail("This grid can wrap only with an even number of {}, and has {}.", lines, length);
  }
}

}  // namespace

Surface::Surface(int width, int rows, int sides, Wrap wrap)
    : width_(width), rows_(rows), sides_(sides), wrap_(wrap) {
  check_grid_size({width, rows, 1});
}

Surface Surface::hexagons(int width, int height, Stagger stagger, Wrap wrap) {
  check_even(width, wrap[0] && stagger.columns, "columns");
  check_even(height, wrap[1] && !stagger.columns, "rows");
  Surface surface(width, height, 6, wrap);
  surface.stagger_ = stagger;
  surface.faces_ = [=] { return hexagon_faces(width, height, stagger); };
  return surface;
}

Surface Surface::triangles(int width, int height, Wrap wrap) {
  check_even(width, wrap[0], "columns");
  check_even(height, wrap[1], "rows");
  Surface surface(width, height, 3, wrap);
  surface.faces_ = [=] { return triangle_faces(width, height); };
  return surface;
}

Link Surface::link(Cell cell, int side) const {
  const auto index = static_cast<std::size_t>(side);
  if (table_) {
    const std::uint32_t link = table_->links[cell * static_cast<std::size_t>(sides_) + index];
    return link == kNoCell ? Link() : Link{link / 16, static_cast<int>(link % 16)};
  }
  Step at{static_cast<int>(cell) % width_, static_cast<int>(cell) / width_};
  const Step step = sides_ == 6 ? hexagon_step(at, index, stagger_) : triangle_step(at, index);
  if (stagger_.diamonds && step[stagger_.columns ? 0 : 1] == 0) {
    return {};
  }
  const Step lengths{width_, rows_};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    at[axis] += step[axis];
    if ((at[axis] < 0 || at[axis] >= lengths[axis]) && !wrap_[axis]) {
      return {};
    }
    at[axis] += at[axis] < 0 ? lengths[axis] : 0;
    at[axis] -= at[axis] == lengths[axis] ? lengths[axis] : 0;
  }
  return {static_cast<Cell>(at[0] + width_ * at[1]), sides_ == 6 ? (side + 3) % 6 : side};
}

void Surface::find_links(Cell cell, std::span<Link> links) const {
  const auto sides = static_cast<std::size_t>(sides_);
  for (std::size_t side = 0; side < sides; ++side) {
    if (table_) {
      const std::uint32_t end = table_->links[cell * sides + side];
      links[side].cell = end == kNoCell ? end : end / 16;
      links[side].side = static_cast<int>(end % 16);
    } else {
      links[side] = link(cell, static_cast<int>(side));
    }
  }
}

Grid Surface::grid(int storeys, bool storeys_wrap, std::vector<Joint> joints) const {
  if (storeys == 0) {
    return Grid::from_rule({width_, rows_, 1}, sides_, std::move(joints), in_rows(),
                           [this](Cell cell, std::span<Link> links) { find_links(cell, links); });
  }
  const auto width = static_cast<Cell>(width_);
  const auto height = static_cast<Cell>(storeys);
  const auto stacked = [&](Cell flat, Cell storey) {
    return rows_ == 1 ? flat + width * storey
                      : flat % width + width * (storey + height * (flat / width));
  };
  return Grid::from_rule(
      {width_, storeys, rows_}, sides_ + 2, std::move(joints), in_rows(),
      [&](Cell cell, std::span<Link> links) {
        const Cell storey = cell / width % height;
        const Cell flat = cell % width + width * (cell / width / height);
        find_links(flat, links);
        for (Link& level : links.first(links.size() - 2)) {
          level.cell = level.cell == kNoCell ? kNoCell : stacked(level.cell, storey);
        }
        links[links.size() - 2] = {
            storeys_wrap || storey + 1 < height ? stacked(flat, (storey + 1) % height) : kNoCell,
            sides_ + 1};
        links.back() = {
            storeys_wrap || storey > 0 ? stacked(flat, (storey + height - 1) % height) : kNoCell,
            sides_};
      });
}

}  // namespace holm
