#include <algorithm>

#include "base/text.hpp"
#include "formats/toml_file.hpp"
#include "holm/error.hpp"
#include "workbench/document.hpp"

namespace holm::workbench {
namespace {

namespace fs = std::filesystem;

/// The step that takes the file; empty for a recipe, and nothing for a file of no use.
std::optional<std::string> kind_of(const Path& path) {
  constexpr std::uintmax_t kLargestSample = 16'000;
  const std::string extension = extension_of(path);
  const auto is = [&](auto... all) { return std::ranges::count(names(all...), extension) > 0; };
  std::error_code error;
  if (is(".glb", ".gltf", ".fbx", ".obj")) {
    // Settings beside a kit stand for it.
    return fs::exists(Path(path).replace_extension(".toml"), error) ? std::nullopt
                                                                    : std::optional("tiles");
  }
  if (is(".tsx", ".tsj", ".xml")) {
    return "tiles";
  }
  if (is(".tmx", ".tmj", ".vox") ||
      (is(".png", ".txt") && fs::file_size(path, error) < kLargestSample)) {
    return "overlap";
  }
  if (is(".rle", ".cells")) {
    return "life";
  }
  if (!is(".toml")) {
    return std::nullopt;
  }
  try {
    return std::string(verb_for(parse_toml(path)));
  } catch (const Error&) {
    return "";  // Opening it shows the fault.
  }
}

/// The entries that are not hidden and do not lead out, in order.
std::vector<Path> entries_of(const Path& folder, const Path& root) {
  constexpr std::size_t kMostEntries = 5000;
  std::vector<Path> entries;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entries.size() < kMostEntries && !entry.path().filename().string().starts_with('.') &&
        is_within(entry, root)) {
      entries.push_back(entry);
    }
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_folder_of_tiles(std::span<const Path> entries) {
  constexpr int kFewestTiles = 8;
  return std::ranges::count_if(entries, [](const Path& path) {
           return std::ranges::count(names(".png", ".glb", ".gltf", ".obj", ".fbx", ".vox"),
                                     extension_of(path)) > 0;
         }) >= kFewestTiles;
}

}  // namespace

Json gallery(const Folders& folders) {
  constexpr std::size_t kMostItems = 300;
  constexpr std::size_t kMostFolders = 500;
  Json items = Json::array();
  const auto add = [&](std::string_view root, const Path& path, const std::string& kind) {
    const Path& base = root == "examples" ? folders.examples : folders.own;
    items.push_back(
        {{"root", root}, {"path", path.lexically_relative(base).generic_string()}, {"kind", kind}});
  };
  add("examples", folders.examples / "world.toml", "");
  add("examples", folders.examples / "cavern/level.toml", "");
  for (const Path& path : entries_of(folders.examples / "gallery", folders.examples)) {
    add("examples", path, "");
  }
  std::vector<Path> open{folders.own};
  for (std::size_t next = 0;
       next < std::min(open.size(), kMostFolders) && items.size() < kMostItems; ++next) {
    const std::vector<Path> entries = entries_of(open[next], folders.own);
    const bool tiles = next > 0 && is_folder_of_tiles(entries);
    if (tiles) {
      add("own", open[next], "tiles");
    }
    for (const Path& path : entries) {
      if (std::error_code error; fs::is_directory(path, error) && !fs::is_symlink(path, error)) {
        open.push_back(path);
      } else if (const std::optional<std::string> kind =
                     tiles && extension_of(path) != ".toml" ? std::nullopt : kind_of(path);
                 kind && items.size() < kMostItems) {
        add("own", path, *kind);
      }
    }
  }
  return items;
}

}  // namespace holm::workbench
