#pragma once

// Files. This header needs holm::io; all the others need only holm::core. Each function throws
// `Error`, naming the file, the place and the cause.

#include <filesystem>
#include <vector>

#include "holm/cave.hpp"
#include "holm/control.hpp"
#include "holm/island.hpp"
#include "holm/kit.hpp"
#include "holm/life.hpp"
#include "holm/overlap.hpp"
#include "holm/params.hpp"
#include "holm/terrain.hpp"
#include "holm/tile_map.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// Any PNG, as 8 bits a channel with no colour correction.
Image load_image(const std::filesystem::path& path);

/// A `.png`, or a `.txt` in UTF-8 with a character for each cell.
Sample load_sample(const std::filesystem::path& path);

/// Learns from pictures, text, Tiled maps or `.vox` files, all of one kind, and leaves out the
/// windows of the `counters`. Adds every file that it reads to `files`, if given.
TileModel load_patterns(std::span<const std::filesystem::path> samples,
                        const OverlapParams& params = {},
                        std::span<const std::filesystem::path> counters = {},
                        std::vector<std::filesystem::path>* files = nullptr);

/// How rules are taken from Tiled's files.
struct TiledParams {
  std::string wang;
  /// More maps to learn pairs from, and maps whose pairs are forbidden.
  std::vector<std::filesystem::path> maps;
  std::vector<std::filesystem::path> counters;
  bool periodic_input = false;
  bool turn = false;
  bool mirror = false;
};

struct LoadParams {
  TilesetParams tileset;
  KitParams kit;
  std::string settings;
  /// The grid of a kit, where `tileset.grid` leaves it open.
  GridKind kit_grid = GridKind::kAuto;
  TiledParams tiled;
  /// As users write it. It overrules the grid and the surface of `tileset`.
  std::string grid;
};

Params describe(LoadParams& params);

/// A `.toml` tile set, the reference solver's `.xml` or a folder of PNG tiles; or a kit: a mesh
/// file, a folder of them, or their `.toml`; or a Tiled map or tile set; or `.vox` tiles. What
/// `given` leaves unset is taken from the files. Adds the path and then every file that it reads
/// to `files`, if given.
TileModel load_tileset(const std::filesystem::path& input, const LoadParams& given = {},
                       std::vector<std::filesystem::path>* files = nullptr);

/// The faces of a mesh file, or a graph in a `.json`.
std::shared_ptr<const Surface> load_surface(const std::filesystem::path& path);

/// A map in one of the formats that Holm writes for this model, in which cells may be left free.
/// Adds every file that it reads to `files`, if given.
Draft load_draft(const std::filesystem::path& path, const TileModel& model,
                 std::vector<std::filesystem::path>* files = nullptr);

/// The legend, with a blank entry at its end if it has none and is not a kit's.
std::shared_ptr<const Legend> with_blank(std::shared_ptr<const Legend> legend);

/// Holm's own island kit, which is compiled in.
TileModel load_own_kit(const LoadParams& params = {});

struct OutputParams {
  std::optional<int> tile_pixels;
  int picture_width = 1280;
  bool merge = false;
};

Params describe(OutputParams& params);

/// Writes a `.png`, `.csv`, `.json` or `.txt`, for a kit a `.glb`, for Tiled's tiles a `.tmx` or
/// `.tmj`, and for voxels a `.vox` or `.glb`. The file appears whole or, on an error or when
/// cancelled, not at all.
void save(const TileMap& map, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// Likewise a `.glb` or a lit `.png`.
void save(const Scene& scene, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// Likewise its scene, or a `.json` with its placements, walk graph and landings.
void save(const Island& island, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// RLE, or plain text as in `.cells`. With `any_rule`, the file's own rule is passed over.
Pattern load_pattern(const std::filesystem::path& path, bool any_rule = false);

/// A `.rle`, `.cells` or `.png`.
void save(const Pattern& pattern, const std::filesystem::path& path, const Control& control = {});

/// A `.png` with black walls and white floor, or a `.txt` with `#` and `.`. Other cells are free.
/// A text is filled out to `size` with free cells; if that has a depth, empty lines part its
/// layers.
CavePaint load_cave_paint(const std::filesystem::path& path, Size size = {});

/// A `.png`, `.txt`, `.csv`, `.json` or `.glb`.
void save(const Cave& cave, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// The light pixels of a PNG; or on a clear layer that has none, the painted ones.
BitGrid load_mask(const std::filesystem::path& path);

struct Heightmap {
  /// In metres.
  Raster heights;
  /// From the range file that Holm writes beside a heightmap, if there is one.
  std::optional<double> sea_level;
  std::optional<double> extent;
};

/// A grey `.png`, a `.r16` or `.raw`, or an `.exr`. `range` is the heights of black and white, and
/// `size` that of a raw file that is not square; the range file gives both.
Heightmap load_heightmap(const std::filesystem::path& path, std::span<const double> range = {},
                         Size size = {});

struct TerrainOutputParams {
  std::optional<int> tile_size;
  int mesh_size = 513;
  /// Of the view.
  int picture_width = OutputParams().picture_width;
  /// Unreal's normal maps have green pointing south.
  Engine engine = Engine::kAny;
};

Params describe(TerrainOutputParams& params);

/// Writes one of the layers that `holm terrain` names, or without one what the extension suggests.
void save(const Terrain& terrain, const std::filesystem::path& path, std::string_view layer = "",
          const TerrainOutputParams& params = {}, const Control& control = {});

}  // namespace holm
