#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {

Params describe(PictureParams& params) {
  return {{"tile-pixels", &params.tile_pixels,
           "The width of a cell in pictures. Without it, the tiles' own width, lowered if need be "
           "to keep the picture within 16384 pixels a side.",
           "pixels", 1, 1024}};
}

void check_map_extension(const Path& path, std::span<const std::string_view> also) {
  std::vector<std::string_view> known{".png", ".csv", ".json", ".txt"};
  known.insert(known.end(), also.begin(), also.end());
  if (std::ranges::count(known, extension_of(path)) == 0) {
    fail("{}: the extension picks the format, and must be one of {}.", path.string(),
         fmt::join(known, ", "));
  }
}

void save(const TileMap& map, const std::filesystem::path& path, const PictureParams& params,
          const Control& control) {
  check_map_extension(path);
  if (map.cells.empty() || !map.legend) {
    fail("{}: there is no map to write, since the solve has no result.", path.string());
  }
  const std::string extension = extension_of(path);
  AtomicFile file(path, control);
  if (extension == ".png") {
    write_png(map, params, file);
  } else if (extension == ".csv") {
    write_csv(map, file);
  } else if (extension == ".json") {
    write_json(map, file);
  } else {
    write_text(map, file);
  }
  file.commit();
}

}  // namespace holm
