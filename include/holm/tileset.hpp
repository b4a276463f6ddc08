#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "holm/params.hpp"
#include "holm/tile_model.hpp"

namespace holm {

/// The sides of a module as it is drawn. North is the top of its picture. The slanting sides of
/// hexagons and triangles go by their degrees anticlockwise from east.
enum class Side : std::uint8_t {
  kEast,
  kNorth,
  kWest,
  kSouth,
  kUp,
  kDown,
  k60,
  k120,
  k240,
  k300,
  k30,
  k150,
  k210,
  k330
};

inline constexpr std::size_t kSideCount = 14;
/// No shape has two sides of one name.
inline constexpr std::array<std::string_view, kSideCount> kSideNames{
    "east",       "north",      "west",       "south",      "up",
    "down",       "north-east", "north-west", "south-west", "south-east",
    "north-east", "north-west", "south-west", "south-east"};

/// A piece as the artist made it. Its distinct turns and mirrors are the tiles.
struct Module {
  /// What decides which sides fit, before the allow and deny rules.
  enum class Fit : std::uint8_t { kEdgePixels, kSockets, kRulesOnly };

  std::string name;
  /// One picture; or, with `symmetry`, one for each distinct orientation.
  std::vector<Image> images;
  /// Shared among the module's tiles.
  double weight = 1;
  bool turn = true;
  bool mirror = true;
  Fit fit = Fit::kEdgePixels;
  /// By `Side`: words along it, west to east or north to south. Equal sockets fit, but an empty one
  /// fits nothing. Those of up and down do not turn.
  std::array<std::string, kSideCount> sockets{};
  /// For each orientation, the first that equals it. If absent, found from picture and sockets.
  std::optional<std::array<std::uint8_t, 8>> symmetry{};
  /// Where it was defined, for messages.
  std::string origin{};
  /// Other names by which a map's rules may pick its tiles.
  std::vector<std::string> tags{};
};

/// Allows or denies some pairs of neighbours. It turns and mirrors along with them.
struct PairRule {
  bool allow = true;
  /// Each is a module's name, in which `*` is any text, and optionally a space and an orientation.
  /// Without one, a tile is meant as drawn and a neighbour in every orientation.
  std::vector<std::string> tiles;
  std::vector<std::string> neighbours;
  /// The side of the tile on which the neighbour lies. If absent, every side.
  std::optional<Side> side{};
  std::string origin{};
};

struct Subset {
  std::string name;
  /// Names, in which `*` is any text.
  std::vector<std::string> modules;
  std::string origin{};
};

struct Tileset {
  std::vector<Module> modules;
  /// A deny beats an allow, wherever they stand.
  std::vector<PairRule> rules{};
  std::vector<Subset> subsets{};
  /// Where it was defined, for messages.
  std::string origin{};
  /// Not mixed.
  Lattice lattice = Lattice::kSquares;
};

/// Whether cells are flat or stack, whatever their shape.
enum class GridKind : std::uint8_t { kAuto, kSquare, kCube };

/// Auto is a flat grid of the tiles' own shape.
enum class SurfaceKind : std::uint8_t {
  kAuto,
  kSquares,
  kHexagons,
  kTriangles,
  kSphere,
  kIrregular,
  kGiven
};

inline constexpr std::array<std::string_view, 6> kSurfaceNames{"auto",     "square", "hex",
                                                               "triangle", "sphere", "irregular"};

struct TilesetParams {
  std::string subset;
  GridKind grid = GridKind::kAuto;
  bool turn = true;
  bool mirror = true;
  std::optional<int> edge_tolerance;
  std::optional<int> edge_samples;
  SurfaceKind surface = SurfaceKind::kAuto;
  std::shared_ptr<const Surface> given{};
  std::uint64_t grid_seed = 0;
};

Params describe(TilesetParams& params);

/// The tiled model. Throws `Error` for a faulty module or a name that matches none.
TileModel compile_tileset(const Tileset& tileset, const TilesetParams& params = {});

}  // namespace holm
