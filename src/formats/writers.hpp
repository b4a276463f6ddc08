#pragma once

#include <span>

#include "formats/files.hpp"
#include "holm/io.hpp"
#include "render/picture.hpp"

namespace holm {

/// A part of a result that can be written, and the extensions of its formats.
struct ResultPart {
  std::string_view name;
  std::vector<std::string_view> extensions;
};

/// The part called `asked`; or if that is empty, the first that has the file's extension. Throws
/// `Error` for a part or an extension that is not there.
std::string_view part_for(std::string_view asked, const Path& path,
                          std::span<const ResultPart> parts);

/// The size of a tile in a map's PNG. Throws `Error` if the picture would be absurdly large.
TileSize png_tile_size(const TileMap& map, const OutputParams& params);

void write_png(const TileMap& map, const OutputParams& params, AtomicFile& file);
void write_png(const Image& image, AtomicFile& file);
void write_png(const RasterOf<std::uint16_t>& levels, AtomicFile& file);
void write_csv(const TileMap& map, AtomicFile& file);
void write_text(const TileMap& map, AtomicFile& file);
void write_json(const TileMap& map, AtomicFile& file);

/// The frames share a legend, whose first `favoured` pictures get the most faithful colours.
void write_gif(std::span<const TileMap> frames, std::size_t favoured, AtomicFile& file,
               int hundredths = 4);

/// Writes the frames that `film` gives, all of one size, as a GIF with this long for each.
void save_film(const Path& path, int hundredths, const Control& control,
               const std::function<std::vector<Image>()>& film);

/// Quoted if need be, and never a formula.
std::string csv_field(std::string text);

/// With the first letter for each cell that is off, and the second for each that is on.
std::string text_of_row(const BitGrid& grid, std::size_t y, std::size_t layer,
                        std::array<char, 2> letters);
/// The same for every row, with an empty line between layers.
void write_rows(const BitGrid& grid, std::array<char, 2> letters, std::string_view separator,
                AtomicFile& file);

/// Throws `Error` unless the extension is one of those known.
void check_extension(const Path& path, std::span<const std::string_view> known);

/// Those of the formats that a map with this legend can be saved in.
std::vector<std::string_view> map_extensions(const Legend& legend);

}  // namespace holm
