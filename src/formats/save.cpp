#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {

Params describe(OutputParams& params) {
  return {
      {"tile-pixels", &params.tile_pixels,
       "The width of a cell in pictures. Without it, the tiles' own width, lowered if need be "
       "to keep the picture within 16384 pixels a side.",
       "pixels", 1, 1024},
      {"picture-width", &params.picture_width, "Kits: the width of a picture.", "pixels", 16, 4096},
      {"merge", &params.merge,
       "Kits: write a GLB as one mesh, in place of nodes that share the modules' meshes."}};
}

void check_extension(const Path& path, std::span<const std::string_view> known) {
  if (std::ranges::count(known, extension_of(path)) == 0) {
    fail("{}: the extension picks the format, and must be one of {}.", path.string(),
         listed(known));
  }
}

std::vector<std::string_view> map_extensions(const Legend& legend) {
  std::vector<std::string_view> known{".png", ".csv", ".json", ".txt"};
  if (legend.kit) {
    known.emplace_back(".glb");
  }
  return known;
}

void save(const TileMap& map, const std::filesystem::path& path, const OutputParams& params,
          const Control& control) {
  if (map.cells.empty() || !map.legend) {
    fail("{}: there is no map to write, since the solve has no result.", path.string());
  }
  check_extension(path, map_extensions(*map.legend));
  const std::string extension = extension_of(path);
  if (map.legend->kit && (extension == ".png" || extension == ".glb")) {
    save(scene_of(map), path, params, control);
    return;
  }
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
