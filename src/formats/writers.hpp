#pragma once

#include <span>

#include "formats/files.hpp"
#include "holm/io.hpp"
#include "render/picture.hpp"

namespace holm {

/// The size of a tile in a map's PNG. Throws `Error` if the picture would be absurdly large.
TileSize png_tile_size(const TileMap& map, const OutputParams& params);

void write_png(const TileMap& map, const OutputParams& params, AtomicFile& file);
void write_png(Image image, AtomicFile& file);
void write_csv(const TileMap& map, AtomicFile& file);
void write_text(const TileMap& map, AtomicFile& file);
void write_json(const TileMap& map, AtomicFile& file);

/// The frames share a legend, whose first `favoured` pictures get the most faithful colours.
void write_gif(std::span<const TileMap> frames, std::size_t favoured, AtomicFile& file);

/// Throws `Error` unless the extension is one of those known.
void check_extension(const Path& path, std::span<const std::string_view> known);

/// Those of the formats that a map with this legend can be saved in.
std::vector<std::string_view> map_extensions(const Legend& legend);

}  // namespace holm
