#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holm/grid.hpp"
#include "holm/image.hpp"

namespace holm {

struct Faces;
struct Kit;
class Surface;
struct TiledLegend;
struct Tiling;
struct VoxelLegend;

/// The shape of tiles as they are drawn. Hexagons in rows have a corner to the north, and in
/// columns a side. Triangles point north. Mixed tiles are squares and triangles with sides of one
/// length.
enum class Lattice : std::uint8_t { kSquares, kHexagonRows, kHexagonColumns, kTriangles, kMixed };

/// What the numbers in a tile map stand for.
struct Legend {
  enum class Kind : std::uint8_t { kTiles, kColours, kCharacters };

  struct Entry {
    /// A module's name, `#rrggbb` (with alpha, `#rrggbbaa`), or one character in UTF-8.
    std::string name;
    /// 0 to 3 are that many quarter turns anticlockwise; 4 to 7 are those and then a left-right
    /// mirror. Hexagons and triangles count sixths of a turn in the same way, and mixed tiles
    /// twelfths.
    int orientation = 0;
    /// Other names by which rules may pick it.
    std::vector<std::string> tags{};
    /// The words on each side as it is oriented, by direction as in `Hop`; none without sockets.
    std::vector<std::string> sockets{};
    /// Among mixed tiles.
    int corners = 4;
  };

  Kind kind = Kind::kTiles;
  std::vector<Entry> entries;
  /// A picture for each entry, already oriented.
  Atlas atlas;
  /// The meshes, if the tiles come from a kit. The atlas then has one pixel for each.
  std::shared_ptr<const Kit> kit;
  /// What it takes to write a Tiled map or a `.vox` file, if the entries come from such files.
  std::shared_ptr<const TiledLegend> tiled;
  std::shared_ptr<const VoxelLegend> voxels;
  Lattice lattice = Lattice::kSquares;
  /// How the tiles lie on a surface, unless the grid is of squares or cubes.
  std::shared_ptr<const Tiling> tiling;

  /// `NAME K` for a tile, and the name alone otherwise.
  [[nodiscard]] std::string label(std::size_t index) const;

  /// Whether an entry stands for nothing: it has the tag `blank`, or is a kit's air.
  [[nodiscard]] bool is_blank(std::size_t index) const;
  [[nodiscard]] std::optional<std::uint32_t> blank() const;
};

/// A finished map: an index into the legend for each cell.
struct TileMap {
  /// No length is zero.
  Size size;
  /// On a cube grid, y is up and z runs south. On a square grid, y runs south.
  bool cube = false;
  Wrap wrap{};
  /// Cell (x, y, z) is at `x + width * (y + height * z)`.
  std::vector<std::uint32_t> cells;
  std::shared_ptr<const Legend> legend;
  /// If the cells are not squares or cubes. A tile's orientation is then from its cell's side 0,
  /// and `cube` says that there are storeys.
  std::shared_ptr<const Surface> surface{};

  /// The map as seen from above: layers from the bottom up, each with rows from north to south.
  [[nodiscard]] std::size_t layers() const {
    return static_cast<std::size_t>(cube ? size.height : 1);
  }
  [[nodiscard]] std::size_t rows() const {
    return static_cast<std::size_t>(cube ? size.depth : size.height);
  }
  [[nodiscard]] std::span<const std::uint32_t> row(std::size_t layer, std::size_t index) const {
    const auto width = static_cast<std::size_t>(size.width);
    return std::span(cells).subspan((layer + layers() * index) * width, width);
  }
};

/// A map that a designer has begun or edited, over the entries of some model's legend.
struct Draft {
  /// In place of a legend index: a cell that is left to the solver, and one whose contents the
  /// legend does not have.
  static constexpr std::uint32_t kFree = UINT32_MAX;
  static constexpr std::uint32_t kForeign = UINT32_MAX - 1;

  /// A named box of cells, both corners included.
  struct Place {
    std::string name;
    std::array<int, 3> first;
    std::array<int, 3> last;
  };

  /// Its legend has the model's entries, and is the one that the result gets.
  TileMap map;
  std::vector<Place> places{};
  /// If the file says: the neighbour on each side of each cell of its surface.
  std::vector<Cell> neighbours{};
};

Grid grid_of(const TileMap& map);
/// Its rows and columns as squares or cubes, which is how patterns lie.
Grid box_of(const TileMap& map);

/// Those of its surface; for a kit, in the kit's units unless they were given.
Faces faces_of(const TileMap& map);

/// Covers the size, the legend's names and the cells, and is the same on every machine.
std::uint64_t hash(const TileMap& map);

}  // namespace holm
