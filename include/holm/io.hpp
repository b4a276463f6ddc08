#pragma once

// Files. This header needs holm::io; all the others need only holm::core. Each function throws
// `Error`, naming the file, the place and the cause.

#include <filesystem>
#include <vector>

#include "holm/control.hpp"
#include "holm/overlap.hpp"
#include "holm/params.hpp"
#include "holm/tile_map.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// Any PNG, as 8 bits a channel with no colour correction.
Image load_image(const std::filesystem::path& path);

/// A `.png`, or a `.txt` in UTF-8 with a character for each cell.
Sample load_sample(const std::filesystem::path& path);

/// A `.toml` tile set, the reference solver's `.xml`, or a folder of PNG tiles. What `params`
/// leaves unset is taken from the file. Adds every file that it reads to `files`, if given.
TileModel load_tileset(const std::filesystem::path& path, const TilesetParams& params = {},
                       std::vector<std::filesystem::path>* files = nullptr);

struct PictureParams {
  std::optional<int> tile_pixels;
};

Params describe(PictureParams& params);

/// Writes a `.png`, `.csv`, `.json` or `.txt`. The file appears whole or, on an error or when
/// cancelled, not at all.
void save(const TileMap& map, const std::filesystem::path& path, const PictureParams& params = {},
          const Control& control = {});

}  // namespace holm
