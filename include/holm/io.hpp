#pragma once

// Files. This header needs holm::io; all the others need only holm::core. Each function throws
// `Error`, naming the file, the place and the cause.

#include <filesystem>
#include <vector>

#include "holm/control.hpp"
#include "holm/island.hpp"
#include "holm/kit.hpp"
#include "holm/overlap.hpp"
#include "holm/params.hpp"
#include "holm/tile_map.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// Any PNG, as 8 bits a channel with no colour correction.
Image load_image(const std::filesystem::path& path);

/// A `.png`, or a `.txt` in UTF-8 with a character for each cell.
Sample load_sample(const std::filesystem::path& path);

struct LoadParams {
  TilesetParams tileset;
  KitParams kit;
  std::string settings;
  /// The grid of a kit, where `tileset.grid` leaves it open.
  GridKind kit_grid = GridKind::kAuto;
};

Params describe(LoadParams& params);

/// A `.toml` tile set, the reference solver's `.xml` or a folder of PNG tiles; or a kit: a mesh
/// file, a folder of them, or their `.toml`. What `params` leaves unset is taken from the files.
/// Adds the path and then every file that it reads to `files`, if given.
TileModel load_tileset(const std::filesystem::path& input, const LoadParams& params = {},
                       std::vector<std::filesystem::path>* files = nullptr);

/// Holm's own island kit, which is compiled in.
TileModel load_own_kit(const LoadParams& params = {});

struct OutputParams {
  std::optional<int> tile_pixels;
  int picture_width = 1280;
  bool merge = false;
};

Params describe(OutputParams& params);

/// Writes a `.png`, `.csv`, `.json` or `.txt`, or for a kit a `.glb`. The file appears whole or, on
/// an error or when cancelled, not at all.
void save(const TileMap& map, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// Likewise a `.glb` or a lit `.png`.
void save(const Scene& scene, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

/// Likewise its scene, or a `.json` with its placements, walk graph and landings.
void save(const Island& island, const std::filesystem::path& path, const OutputParams& params = {},
          const Control& control = {});

}  // namespace holm
