#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "holm/size.hpp"

namespace holm {

/// A cell's index. On square and cube grids it is `x + width * (y + height * z)`.
using Cell = std::uint32_t;
inline constexpr Cell kNoCell = UINT32_MAX;

/// Where a cell's side leads.
struct Link {
  Cell cell = kNoCell;
  /// The neighbour's side that leads back.
  int side = 0;
  /// How the neighbour is turned about the link. Both ends state the same number.
  int twist = 0;

  bool operator==(const Link&) const = default;
};

/// A way in which two cells meet. Rules hold one relation for each joint of their grid.
struct Joint {
  int side = 0;
  int other_side = 0;
  int twist = 0;

  bool operator==(const Joint&) const = default;
};

/// A link in the form that the solver follows.
struct Hop {
  /// From the cell's index to the neighbour's.
  std::int32_t offset = 0;
  /// Twice the joint, plus one if it is crossed backwards; `Grid::directions()` for no neighbour.
  std::uint32_t direction = 0;
};

/// Which of the axes x, y and z wrap around.
using Wrap = std::array<bool, 3>;

/// Throws `Error` for a length under 1, or more than `kMaxCells` cells.
void check_grid_size(Size size);

/// A neighbour table: (cell, side) gives (neighbour, the neighbour's side, twist).
///
/// Cells with the same hops share a *shape*, so a square or cube grid of any size stores a few
/// dozen rows. On those, sides 0 to 5 face +x, -x, +y, -y, +z and -z, and the joints are the axes.
/// Copies are cheap.
class Grid {
 public:
  static Grid square(int width, int height, Wrap wrap = {});
  static Grid cube(Size size, Wrap wrap = {});

  /// Any graph. `links[cell * sides + side]` must be answered by a link back, or `Error` is
  /// thrown. Cells that are near each other should have near indices.
  static Grid from_links(int sides, std::span<const Link> links);

  /// The same from a function that gives all of a cell's links, with the joints in this order, and
  /// cells that count as a box's do. If it `repeats`, links depend only on whether each coordinate
  /// is first, last, even or odd.
  static Grid from_rule(Size size, int sides, std::vector<Joint> joints, bool repeats,
                        const std::function<void(Cell, std::span<Link>)>& links_of);

  [[nodiscard]] Cell cells() const { return cells_; }
  [[nodiscard]] int sides() const { return sides_; }
  /// Whether it is of squares or cubes.
  [[nodiscard]] bool is_box() const { return shapes_ == Shapes::kBorders; }
  /// No length is zero. A graph counts as one row of cells.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::array<int, 3> position(Cell cell) const;
  [[nodiscard]] Cell cell_at(int x, int y, int z = 0) const {
    return static_cast<Cell>(x + size_.width * (y + size_.height * z));
  }

  [[nodiscard]] Link link(Cell cell, int side) const;
  [[nodiscard]] Hop hop(Cell cell, int side) const {
    return hops()[shape(cell) * static_cast<std::size_t>(sides_) + static_cast<std::size_t>(side)];
  }
  [[nodiscard]] std::span<const Joint> joints() const { return table_->joints; }
  [[nodiscard]] std::uint32_t directions() const {
    return 2 * static_cast<std::uint32_t>(joints().size());
  }

  [[nodiscard]] std::uint32_t shape(Cell cell) const;
  /// How many cells from this one on surely have its shape; at least 1.
  [[nodiscard]] Cell run_length(Cell cell) const;
  /// `sides()` hops for each shape.
  [[nodiscard]] std::span<const Hop> hops() const { return table_->hops; }

 private:
  struct Table {
    std::vector<Joint> joints;
    std::vector<Hop> hops;
  };

  /// What a cell's shape follows from.
  enum class Shapes : std::uint8_t { kBorders, kParity, kOwn };

  Grid(Size size, int sides, Shapes shapes, Table table);
  static Grid box(Size size, int axes, Wrap wrap);

  Size size_;
  Cell cells_;
  int sides_;
  Shapes shapes_;
  std::shared_ptr<const Table> table_;
};

}  // namespace holm
