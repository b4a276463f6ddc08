#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/kit_loader.hpp"
#include "formats/tiled_files.hpp"
#include "formats/tileset_readers.hpp"
#include "formats/vox_files.hpp"

namespace holm {
namespace {

Tileset read_folder(const Path& folder, ImageLoader& images) {
  std::vector<Path> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(confined(folder), error)) {
    // macOS leaves a hidden companion beside each file on some disks.
    if (extension_of(entry.path()) == ".png" &&
        !entry.path().filename().string().starts_with('.')) {
      paths.push_back(entry.path());
    }
  }
  if (paths.empty()) {
    fail("{}: {}.", folder.string(), error ? error.message() : "the folder has no PNG tiles");
  }
  std::ranges::sort(paths);
  Tileset tileset;
  for (const Path& path : paths) {
    Module& module = tileset.modules.emplace_back();
    module.name = path.stem().string();
    module.images.push_back(images.keep(images.load(path)));
    module.origin = path.string();
  }
  return tileset;
}

/// A folder stands for the XML file of its name, or else for the one TOML file in it.
Path rules_of_folder(const Path& folder) {
  Path beside = (folder / "").parent_path().concat(".xml");
  std::error_code error;
  if (std::filesystem::is_regular_file(beside, error)) {
    return beside;
  }
  std::vector<Path> inside;
  for (const auto& entry : std::filesystem::directory_iterator(confined(folder), error)) {
    if (extension_of(entry.path()) == ".toml") {
      inside.push_back(entry.path());
    }
  }
  return inside.size() == 1 ? inside.front() : folder;
}

LoadParams with_grid(LoadParams params, std::vector<Path>& files) {
  TilesetParams& tileset = params.tileset;
  const std::string name = lower(trim(params.grid));
  const auto* const kind = std::ranges::find(kSurfaceNames, name == "cube" ? "square" : name);
  if (kind != kSurfaceNames.end()) {
    tileset.surface = static_cast<SurfaceKind>(kind - kSurfaceNames.begin());
  } else if (Path(name).has_extension()) {
    tileset.surface = SurfaceKind::kGiven;
    tileset.given = load_surface(files.emplace_back(params.grid));
  } else if (!name.empty()) {
    fail("--grid: \"{}\" is not a file, nor one of cube, {}.", params.grid,
         fmt::join(kSurfaceNames, ", "));
  }
  if (name == "square" || name == "cube") {
    tileset.grid = name == "cube" ? GridKind::kCube : GridKind::kSquare;
  }
  return params;
}

}  // namespace

Image ImageLoader::load(const Path& path) {
  files_.push_back(path);
  return load_image(path);
}

Lattice lattice_for(SurfaceKind surface, const Image& picture) {
  if (surface == SurfaceKind::kHexagons) {
    return picture.width > picture.height ? Lattice::kHexagonColumns : Lattice::kHexagonRows;
  }
  return surface == SurfaceKind::kTriangles || surface == SurfaceKind::kSphere ? Lattice::kTriangles
                                                                               : Lattice::kSquares;
}

Image ImageLoader::keep(Image image) {
  constexpr std::size_t kMaxPixels = std::size_t{1} << 25U;
  pixels_ += image.pixels.size();
  if (pixels_ > kMaxPixels) {
    fail("the tiles have more than {} pixels in all.", kMaxPixels);
  }
  return image;
}

Params describe(LoadParams& params) {
  Params all{
      {"grid", &params.grid,
       "square, cube, hex, triangle, sphere, irregular, a mesh file whose faces are the cells, or "
       "a .json graph. Without it, a flat grid of the tiles' shape, with storeys if they stack."}};
  static constexpr auto kLayers = names("auto", "flat", "stacked");
  all.push_back({"layers", Choice(&params.tileset.grid, kLayers),
                 "Whether cells stack, on any grid. Auto goes by --size, or else by the tiles."});
  std::ranges::copy(describe(params.tileset), std::back_inserter(all));
  std::ranges::copy(describe(params.kit), std::back_inserter(all));
  all.push_back({"settings", &params.settings,
                 "Kits: the TOML file to use in place of the one beside the kit."});
  all.push_back({"wang", &params.tiled.wang,
                 "Tiled: the Wang set, or terrain set, that gives the rules. Without it, a tile "
                 "set's first, or the pairs of a map."});
  all.push_back({"periodic-input", &params.tiled.periodic_input,
                 "Tiled: the maps wrap around at their edges."});
  return all;
}

TileModel load_tileset(const std::filesystem::path& input, const LoadParams& given,
                       std::vector<std::filesystem::path>* files) {
  std::vector<Path> unwanted;
  files = files != nullptr ? files : &unwanted;
  const LoadParams params = with_grid(given, *files);
  if (is_tiled_map(input) || is_tiled_set(input)) {
    TileModel model = load_tiled_rules(input, params, *files);
    if (params.tileset.surface != SurfaceKind::kAuto &&
        (params.tileset.surface == SurfaceKind::kHexagons) != (model.legend->tiling != nullptr)) {
      fail("{}: Tiled's tiles lie on the grid of their map. Leave --grid out.", input.string());
    }
    return model;
  }
  if (!params.tiled.maps.empty() || !params.tiled.counters.empty() || !params.tiled.wang.empty()) {
    fail("{}: this is not one of Tiled's files, so it takes no second input, --counter or --wang.",
         input.string());
  }
  files->push_back(input);
  if (std::optional<TileModel> kit = load_if_kit(input, params, *files)) {
    return std::move(*kit);
  }
  TilesetParams completed = params.tileset;
  ImageLoader images;
  Tileset tileset;
  std::error_code error;
  const Path path = std::filesystem::is_directory(input, error) ? rules_of_folder(input) : input;
  files->back() = path;
  if (is_vox_tileset(path)) {
    if (params.tileset.surface > SurfaceKind::kSquares) {
      fail("{}: voxels lie only on a grid of cubes.", path.string());
    }
    return load_vox_tileset(path, params, *files);
  }
  if (std::filesystem::is_directory(path, error)) {
    tileset = read_folder(path, images);
    tileset.lattice = lattice_for(completed.surface, tileset.modules.front().images.front());
  } else if (extension_of(path) == ".toml") {
    tileset = read_toml_tileset(path, completed, images);
  } else if (extension_of(path) == ".xml") {
    tileset = read_xml_tileset(path, images);
  } else if (error) {
    fail("{}: cannot be read: {}.", path.string(), error.message());
  } else {
    fail(
        "{}: a tile set is a .toml file, an .xml file, a folder of PNG or .vox tiles, a kit of "
        "meshes, or a Tiled map or tile set. To learn from a picture, use holm overlap.",
        path.string());
  }
  tileset.origin = path.string();
  files->insert(files->end(), images.files().begin(), images.files().end());
  return compile_tileset(tileset, completed);
}

}  // namespace holm
