#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/tiled_files.hpp"
#include "formats/voxels.hpp"
#include "formats/writers.hpp"
#include "render/surface_picture.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

void write_picture(const TileMap& map, const OutputParams& params, AtomicFile& file) {
  const bool as_tiled =
      map.legend->tiled && png_tile_size(map, params).width == map.legend->atlas.width;
  if (const std::optional<Image> image = as_tiled ? draw_tiled(map) : std::nullopt) {
    write_png(*image, file);
  } else if (map.surface) {
    const std::size_t usual = std::max<std::size_t>(map.legend->atlas.width, 12);
    write_png(draw_surface(
                  map, params.tile_pixels ? static_cast<std::size_t>(*params.tile_pixels) : usual),
              file);
  } else {
    write_png(map, params, file);
  }
}

}  // namespace

Params describe(OutputParams& params) {
  return {{"tile-pixels", &params.tile_pixels,
           "The width of a cell in pictures. Without it, the tiles' own width, lowered if need be "
           "to keep the picture within 16384 pixels a side.",
           "pixels", 1, 1024},
          {"picture-width", &params.picture_width,
           "The width of a picture of a kit, voxels, a cave or a view.", "pixels", 16, 4096},
          {"merge", &params.merge,
           "Kits: write a GLB as one mesh, in place of nodes that share the modules' meshes."}};
}

void check_extension(const Path& path, std::span<const std::string_view> known) {
  if (std::ranges::count(known, extension_of(path)) == 0) {
    fail("{}: the extension picks the format, and must be one of {}.", path.string(),
         listed(known));
  }
}

std::string_view part_for(std::string_view asked, const Path& path,
                          std::span<const ResultPart> parts) {
  std::vector<std::string_view> known;
  std::vector<std::string_view> extensions;
  for (const ResultPart& part : parts) {
    known.push_back(part.name);
    if (asked.empty() || asked == part.name) {
      if (std::ranges::count(part.extensions, extension_of(path)) > 0) {
        return part.name;
      }
      std::ranges::copy_if(part.extensions, std::back_inserter(extensions),
                           [&](auto one) { return std::ranges::count(extensions, one) == 0; });
    }
  }
  if (!extensions.empty()) {
    check_extension(path, extensions);
  }
  fail("{}: this result has no part \"{}\". {}", path.string(), asked, suggest(asked, known));
}

std::vector<std::string_view> map_extensions(const Legend& legend) {
  if (grid_name(legend, false) == "graph") {
    return {".json", ".csv", ".txt"};
  }
  std::vector<std::string_view> known{".png", ".csv", ".json", ".txt"};
  if (legend.kit) {
    known.emplace_back(".glb");
  }
  if (legend.voxels) {
    known.insert(known.end(), {".vox", ".glb"});
  }
  if (legend.tiled) {
    known.insert(known.end(), {".tmx", ".tmj"});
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
  const VoxelLegend* const voxels = map.legend->voxels.get();
  if ((map.legend->kit || voxels != nullptr) && (extension == ".png" || extension == ".glb")) {
    const auto scene = [&] {
      return voxels != nullptr ? voxel_scene(voxels_of(map), voxels->palette) : scene_of(map);
    };
    save(at_place(path.string(), scene), path, params, control);
    return;
  }
  AtomicFile file(path, control);
  if (extension == ".png") {
    write_picture(map, params, file);
  } else if (extension == ".tmx" || extension == ".tmj") {
    file.write(tiled_text(map, path));
  } else if (voxels != nullptr && extension == ".vox") {
    file.write(
        at_place(path.string(), [&] { return encode_vox(voxels_of(map), voxels->palette); }));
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
