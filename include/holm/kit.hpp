#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "holm/params.hpp"
#include "holm/scene.hpp"
#include "holm/tileset.hpp"
#include "holm/walk.hpp"

namespace holm {

namespace kit {
class SocketTable;
}  // namespace kit

/// What the artist says about the pieces whose names match. A later entry overrules an earlier.
struct PieceSettings {
  enum class Use : std::uint8_t { kAuto, kTile, kProp, kSkip };

  /// In which `*` is any text. `air` and `fill` are pieces too.
  std::vector<std::string> names;
  std::optional<double> weight{};
  std::optional<bool> turn{};
  std::optional<bool> mirror{};
  std::optional<bool> beside_itself{};
  std::optional<bool> beside_mirror{};
  /// True: one cell, however far it sticks out. False: every cell that it reaches into.
  std::optional<bool> overhang{};
  Use use = Use::kAuto;
  std::vector<std::string> tags{};
  std::string theme{};
  std::string origin{};
};

struct Theme {
  std::string name;
  /// By the material's name, in which `*` is any text.
  std::vector<std::pair<std::string, Rgba>> colours{};
};

/// An artist's meshes, as exported, and what overrules what Holm would infer from them.
struct KitSource {
  std::vector<Mesh> pieces;
  std::vector<Material> materials;
  std::vector<PieceSettings> settings{};
  std::vector<PairRule> rules{};
  std::vector<Subset> subsets{};
  std::vector<Theme> themes{};
  std::vector<std::string> notes{};
  std::string origin{};
};

/// Lengths are in the kit's own units. What is not given is inferred.
struct KitParams {
  std::vector<double> cell;
  std::vector<double> corner;
  std::optional<double> tolerance;
  std::optional<int> colour_tolerance;
  bool empty_faces_meet = false;
  std::optional<double> slope;
  std::optional<double> headroom;
  std::optional<double> climb;
  std::optional<double> radius;
};

Params describe(KitParams& params);

/// Cells along x, y and z.
using CellOffset = std::array<int, 3>;

/// A kit's modules and tiles, in the order of its model's rules.
struct Kit {
  struct Module {
    /// Its origin is the middle of the bottom of its first cell. Air and fill have no triangles.
    std::shared_ptr<const Mesh> mesh;
    std::vector<CellOffset> cells{};
    std::vector<std::string> tags{};
    std::string theme{};
    /// Whether it has a sea surface: a material whose name starts with "water".
    bool wet = false;
    /// Where one can stand in it, as it is drawn. Only in a kit of cubes.
    std::vector<WalkArea> areas{};
    /// Points along the tops of its drops.
    std::vector<Vec3> brinks{};

    [[nodiscard]] const std::string& name() const { return mesh->name; }
    [[nodiscard]] bool has_tag(std::string_view tag) const;
  };

  /// How high the terrain is at an upright edge of a cell.
  enum class Level : std::uint8_t { kBelow, kWithin, kAbove };

  /// One cell of a module in one orientation.
  struct Part {
    std::uint32_t module = 0;
    /// As in `Instance`.
    int orientation = 0;
    /// From the module's origin, as oriented.
    CellOffset offset{};
    /// The part that stands for the whole module in a scene.
    bool leads = true;
    /// By `Side`. Facing sides with the same socket fit.
    std::array<std::uint32_t, kSideCount> sockets{};
    /// North-west, north-east, south-west, south-east.
    std::array<Level, 4> levels{};
    std::vector<Exit> exits{};
    int corners = 4;
  };

  /// The sockets of faces with no outline, on each side of the surface. Then come the outlines,
  /// and from `first_inner_socket` on those that hold a module's cells together.
  static constexpr std::uint32_t kAir = 0;
  static constexpr std::uint32_t kSolid = 1;
  /// On a side of the lattice that a tile lacks.
  static constexpr std::uint32_t kNoSide = UINT32_MAX - 1;
  std::uint32_t first_inner_socket = 0;
  /// The shapes of the sockets, for `diagnose`.
  std::shared_ptr<const kit::SocketTable> outlines;

  /// A hexagon is as wide as from side to side, and a triangle as a side.
  Vec3 cell;
  Lattice lattice = Lattice::kSquares;
  /// A corner of a cell, in the artist's coordinates.
  Vec3 corner;
  /// Above the bottom of a cell: that of the water, or else the lowest shore.
  float sea_level = 0;
  std::vector<Material> materials;
  std::vector<Module> modules;
  /// The pieces that are not tiles, as they were drawn.
  std::vector<Module> props;
  std::vector<Part> tiles;
  std::vector<Theme> themes;

  [[nodiscard]] const Module& module_of(Tile tile) const { return modules[tiles[tile].module]; }
  /// `air`, `solid`, `inner`, or `s1` and so on for outlines.
  [[nodiscard]] std::string socket_name(std::uint32_t socket) const;
};

/// Finds the cells, sockets, orientations and walkable areas of a kit. The result's legend holds
/// the `Kit`. Throws `Error` if no piece is a tile.
TileModel compile_kit(KitSource source, const TilesetParams& tileset = {},
                      const KitParams& params = {});

/// The meshes of a map made from a kit, with the map's lowest north-west corner at the origin. On a
/// surface they are bent to fit their cells.
Scene scene_of(const TileMap& map);

}  // namespace holm
