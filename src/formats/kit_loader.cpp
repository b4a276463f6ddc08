#include "formats/kit_loader.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "formats/kit_settings.hpp"
#include "formats/mesh_reader.hpp"

namespace holm {
namespace {

namespace fs = std::filesystem;

bool is_mesh(const Path& path) {
  return std::ranges::count(mesh_extensions(), extension_of(path)) > 0;
}

/// The mesh files in a folder and those below it. Kits often come in several formats, and then
/// the one with the most files is taken.
std::vector<Path> meshes_in(const Path& folder) {
  constexpr int kDeepest = 4;
  std::vector<std::vector<Path>> by_format(mesh_extensions().size());
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(confined(folder), fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || entry.depth() >= kDeepest) {
      entry.disable_recursion_pending();
    }
    if (!hidden && is_mesh(entry->path())) {
      const auto format = std::ranges::find(mesh_extensions(), extension_of(entry->path())) -
                          mesh_extensions().begin();
      by_format[static_cast<std::size_t>(format)].push_back(entry->path());
    }
  }
  std::vector<Path> paths = *std::ranges::max_element(by_format, {}, &std::vector<Path>::size);
  std::ranges::sort(paths);
  return paths;
}

std::optional<Path> if_file(const Path& folder, const std::string& name) {
  const Path path = resolve(folder, name);
  std::error_code error;
  return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

/// The kit that a TOML file is about: the one it names, the one of its own name, or its folder.
std::optional<Path> kit_of(const Path& path, const toml::table& document) {
  const Path folder = path.parent_path();
  if (const toml::node* const named = document.get("kit")) {
    return resolve(folder, texts_of(*named, "kit").front());
  }
  if (document.contains("tile")) {
    return std::nullopt;
  }
  for (const std::string_view extension : mesh_extensions()) {
    if (std::optional<Path> beside =
            if_file(folder, path.stem().string() + std::string(extension))) {
      return beside;
    }
  }
  const Path here = folder.empty() ? "." : folder;
  return meshes_in(here).empty() ? std::nullopt : std::optional(here);
}

TileModel compile(KitSource source, const std::optional<toml::table>& settings,
                  const LoadParams& params) {
  KitParams kit = params.kit;
  if (settings) {
    read_kit_settings(*settings, source, kit);
  }
  TilesetParams tileset = params.tileset;
  tileset.grid = tileset.grid == GridKind::kAuto ? params.kit_grid : tileset.grid;
  return compile_kit(std::move(source), tileset, kit);
}

std::optional<toml::table> load_settings(const LoadParams& params, std::optional<Path> usual,
                                         std::vector<Path>& files) {
  if (!params.settings.empty()) {
    usual = params.settings;
  }
  return usual ? std::optional(parse_toml(files.emplace_back(*usual))) : std::nullopt;
}

}  // namespace

std::optional<TileModel> load_if_kit(const Path& path, const LoadParams& params,
                                     std::vector<Path>& files) {
  const bool is_settings = extension_of(path) == ".toml";
  const std::optional<Path> kit = is_settings ? kit_of(path, parse_toml(path)) : path;
  std::error_code error;
  const bool is_folder = kit && fs::is_directory(*kit, error);
  std::vector<Path> meshes = is_folder ? meshes_in(*kit) : std::vector<Path>{};
  if (kit && !is_folder && is_mesh(*kit)) {
    meshes = {*kit};
  }
  if (!kit || (meshes.empty() && !is_settings)) {
    return std::nullopt;
  }
  if (meshes.empty()) {
    fail("{}: its kit {} is not a .glb, .gltf, .fbx or .obj file, nor a folder of them.",
         path.string(), kit->string());
  }

  KitSource source;
  source.origin = kit->string();
  MeshReader reader(source, files);
  for (const Path& mesh : meshes) {
    reader.read(mesh, meshes.size() > 1);
  }
  std::optional<Path> usual = is_folder ? if_file(*kit, "kit.toml") : std::nullopt;
  if (is_settings) {
    usual = path;
  } else if (!usual && meshes.size() == 1) {
    usual = if_file(meshes[0].parent_path(), meshes[0].stem().string() + ".toml");
  }
  return compile(std::move(source), load_settings(params, usual, files), params);
}

TileModel load_own_kit(const LoadParams& params) {
  KitSource source;
  std::vector<Path> files;
  MeshReader(source, files).read_glb(own_kit_glb());
  const std::optional<toml::table> settings = load_settings(params, std::nullopt, files);
  return compile(std::move(source), settings ? settings : parse_toml(own_kit_toml(), "island.toml"),
                 params);
}

}  // namespace holm
