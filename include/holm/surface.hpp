#pragma once

// Grids other than squares and cubes: polygons that meet side to side, with storeys above them.

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "holm/grid.hpp"
#include "holm/scene.hpp"

namespace holm {

/// Polygons that share their points. Corners go anticlockwise, seen from above or outside, and side
/// `s` runs from corner `s` to the next.
struct Faces {
  std::vector<Vec3> points;
  /// The corners of face `f` are those from `starts[f]` up to `starts[f + 1]`.
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> starts{0};

  [[nodiscard]] Cell size() const { return static_cast<Cell>(starts.size() - 1); }
  [[nodiscard]] std::span<const std::uint32_t> operator[](Cell face) const {
    return std::span(corners).subspan(starts[face], starts[face + 1] - starts[face]);
  }
  [[nodiscard]] Vec3 middle(Cell face) const;
  void add(std::span<const std::uint32_t> face);
};

/// Which lines of hexagons are shifted by half a cell: rows to the east, or columns to the south.
struct Stagger {
  bool columns = false;
  bool even = false;
  /// The cells are diamonds, so those in a line meet only at their tips.
  bool diamonds = false;

  [[nodiscard]] bool shifts(int line) const { return (line % 2 == 0) == even; }
};

/// Copies are cheap. Each function that makes one throws `Error` if it cannot.
class Surface {
 public:
  static constexpr int kMostSides = 12;

  /// Side 0 faces east in rows, and north-east in columns. `wrap` is for x and y.
  static Surface hexagons(int width, int height, Stagger stagger = {}, Wrap wrap = {});
  /// The first points north. Side 2 is the level one.
  static Surface triangles(int width, int height, Wrap wrap = {});
  /// An icosahedron with this many triangles along each edge.
  static Surface sphere(int divisions);
  /// About this many relaxed quads across and down. Three, four or five meet at a corner.
  static Surface irregular(int width, int height, std::uint64_t seed);
  /// No edge may have more than two faces, and those must agree about which side is up.
  static Surface from_faces(Faces faces);
  /// For each cell, its neighbours in anticlockwise order; `kNoCell` where it has none.
  static Surface from_graph(std::span<const std::vector<Cell>> neighbours);

  /// Cell (x, y) is at `x + width * y`. Only hexagons and triangles have more than one row.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] Cell cells() const { return static_cast<Cell>(width_ * rows_); }
  [[nodiscard]] bool in_rows() const { return !table_; }
  /// The most that any cell has.
  [[nodiscard]] int sides() const { return sides_; }
  [[nodiscard]] int sides_of(Cell cell) const { return table_ ? table_->sides[cell] : sides_; }
  [[nodiscard]] Link link(Cell cell, int side) const;

  /// A graph has none. Unless they were given, sides are about 1 long.
  [[nodiscard]] Faces faces() const { return faces_ ? faces_() : Faces(); }
  [[nodiscard]] bool has_faces() const { return static_cast<bool>(faces_); }

  /// Each pair of sides that meet somewhere, in order.
  [[nodiscard]] std::vector<Joint> joints() const;

  /// With `storeys` above 0, y is up, z counts the rows, and two more sides face up and down.
  /// `joints` has every way in which its cells meet.
  [[nodiscard]] Grid grid(int storeys, bool storeys_wrap, std::vector<Joint> joints) const;

 private:
  struct Table {
    std::vector<std::uint8_t> sides;
    /// For each side of each cell: the neighbour times 16 plus its side, or `kNoCell`.
    std::vector<std::uint32_t> links;
  };

  Surface(int width, int rows, int sides, Wrap wrap);
  explicit Surface(const Faces& faces);

  void find_links(Cell cell, std::span<Link> links) const;

  int width_;
  int rows_;
  int sides_;
  Wrap wrap_{};
  Stagger stagger_;
  std::shared_ptr<const Table> table_;
  std::function<Faces()> faces_;
};

}  // namespace holm
