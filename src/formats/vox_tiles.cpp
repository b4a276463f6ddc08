#include "formats/vox_tiles.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/interner.hpp"
#include "base/text.hpp"
#include "formats/vox_files.hpp"
#include "tileset/evidence.hpp"
#include "tileset/examples.hpp"

namespace holm {
namespace {

/// In order of name.
std::vector<Path> vox_files_in(const Path& folder) {
  std::vector<Path> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(confined(folder), error)) {
    if (extension_of(entry.path()) == ".vox" &&
        !entry.path().filename().string().starts_with('.')) {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

/// The folder of an XML file's name; or if that has no tiles, the folders in it that do.
std::vector<Path> folders_of(const Path& rules) {
  const Path named = Path(rules).replace_extension();
  if (!vox_files_in(named).empty()) {
    return {named};
  }
  std::vector<Path> folders;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(confined(named), error)) {
    if (!vox_files_in(entry.path()).empty()) {
      folders.push_back(entry.path());
    }
  }
  std::ranges::sort(folders);
  return folders;
}

Path pick_folder(const Path& rules, const std::string& subset) {
  const std::vector<Path> folders = folders_of(rules);
  std::vector<std::string> known;
  for (const Path& folder : folders) {
    known.push_back(folder.filename().string());
    if (subset.empty() || known.back() == subset) {
      return folder;
    }
  }
  fail("{}: no folder of its tiles is named \"{}\". {}", rules.string(), subset,
       suggest(subset, std::vector<std::string_view>(known.begin(), known.end())));
}

/// Tiles fit where the voxels of their touching faces are equal. `axis` is MagicaVoxel's, and
/// `backwards` says that the grid's runs the other way.
Relation face_relation(std::span<const Voxels> blocks, std::size_t axis, bool backwards) {
  Interner faces;
  std::array<std::vector<std::uint32_t>, 2> sockets;
  for (const Voxels& block : blocks) {
    for (std::size_t end = 0; end < 2; ++end) {
      std::vector<std::uint32_t> face;
      block.for_each([&](VoxelPoint point, std::uint8_t cell) {
        if (point[axis] == (end == 0 ? 0 : block.size[axis] - 1)) {
          face.push_back(cell);
        }
      });
      sockets[end].push_back(faces.add(face));
    }
  }
  return Relation::from_sockets(sockets[backwards ? 0 : 1], sockets[backwards ? 1 : 0]);
}

Relation pair_relation(std::size_t tiles, std::span<const std::pair<Tile, Tile>> pairs,
                       bool backwards) {
  std::vector<bool> allowed(tiles * tiles);
  for (const auto& [first, second] : pairs) {
    allowed[backwards ? second * tiles + first : first * tiles + second] = true;
  }
  return Relation::from_pairs(static_cast<Tile>(tiles),
                              [&](Tile a, Tile b) { return allowed[a * tiles + b]; });
}

/// Each block as seen from above.
Atlas atlas_of(const VoxelLegend& voxels) {
  const VoxelPoint size = voxels.blocks.front().size;
  Atlas atlas{static_cast<std::size_t>(size[0]), static_cast<std::size_t>(size[1]), {}};
  for (const Voxels& block : voxels.blocks) {
    const std::size_t start = atlas.pixels.size();
    atlas.pixels.resize(start + atlas.width * atlas.height);
    block.for_each([&](VoxelPoint point, std::uint8_t cell) {
      if (cell != 0) {
        atlas.pixels[start + block.index({point[0], size[1] - 1 - point[1], 0})] =
            voxels.palette.colours[cell];
      }
    });
  }
  return atlas;
}

bool wants_cubes(const LoadParams& params, const Voxels& block) {
  const GridKind grid =
      params.tileset.grid != GridKind::kAuto ? params.tileset.grid : params.kit_grid;
  return grid == GridKind::kAuto ? block.size[2] > 1 : grid == GridKind::kCube;
}

}  // namespace

VoxelTurn turn_of_letters(std::string_view letters) {
  VoxelTurn turn;
  for (const char letter : letters) {
    if (letter < 'x' || letter > 'z') {
      fail("the turns \"{}\" may have only the letters x, y and z.", letters);
    }
    turn = turn.after(VoxelTurn::about(static_cast<std::size_t>(letter - 'x')));
  }
  return turn;
}

void VoxelTiles::orient(std::span<const Orientation> orientations, bool tilt) {
  for (std::size_t index = 0; index < modules.size(); ++index) {
    const Module& module = modules[index];
    const bool empty = std::ranges::max(module.voxels.cells) == 0;
    for (const std::string_view letters : std::span(kTilts).first(tilt ? kTilts.size() : 1)) {
      for (const Orientation orientation : orientations) {
        Voxels block =
            module.voxels.turned(VoxelTurn::of(orientation).after(turn_of_letters(letters)));
        if (block.size == module.voxels.size &&
            numbers.try_emplace({index, block.cells}, static_cast<Tile>(entries.size())).second) {
          entries.push_back(
              {letters.empty() ? module.name : fmt::format("{}/{}", module.name, letters),
               static_cast<int>(orientation),
               {empty ? "blank" : "solid", module.name}});
          voxels.blocks.push_back(std::move(block));
        }
      }
    }
    const auto count = static_cast<double>(entries.size() - weights.size());
    weights.resize(entries.size(), module.weight.value_or(1 / count));
  }
}

VoxelTiles read_voxel_modules(std::span<const Path> paths) {
  std::vector<VoxFile> files = read_vox_files(paths);
  VoxelTiles tiles;
  tiles.voxels.palette = files.front().palette;
  std::map<std::string, int> seen;
  for (std::size_t index = 0; index < files.size(); ++index) {
    for (VoxFile::Piece& piece : files[index].pieces) {
      std::string name = piece.name.empty() || files[index].pieces.size() == 1
                             ? paths[index].stem().string()
                             : piece.name;
      if (const int count = ++seen[name]; count > 1) {
        name += fmt::format("~{}", count);
      }
      const VoxelTiles::Module& module =
          tiles.modules.emplace_back(VoxelTiles::Module{std::move(name), std::move(piece.voxels)});
      const VoxelTiles::Module& first = tiles.modules.front();
      if (module.voxels.size != first.voxels.size) {
        fail("{}: \"{}\" is {} voxels, but \"{}\" is {}. All tiles must have one size.",
             paths[index].string(), module.name, fmt::join(module.voxels.size, "x"), first.name,
             fmt::join(first.voxels.size, "x"));
      }
    }
  }
  return tiles;
}

bool is_vox_tileset(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".vox" ||
         !(extension == ".xml" ? folders_of(path) : vox_files_in(path)).empty();
}

TileModel load_vox_tileset(const Path& path, const LoadParams& params, std::vector<Path>& files) {
  const std::vector<Orientation> orientations =
      orientations_of(params.tileset.turn, params.tileset.mirror);
  const bool listed_pairs = extension_of(path) == ".xml";
  VoxelTiles tiles;
  VoxelPairs pairs;
  if (listed_pairs) {
    pairs = read_voxel_rules(path, pick_folder(path, params.tileset.subset), orientations, tiles,
                             files);
  } else if (!params.tileset.subset.empty()) {
    fail("{}: voxel tiles without an XML file have no subsets.", path.string());
  } else {
    const std::vector<Path> paths =
        extension_of(path) == ".vox" ? std::vector{path} : vox_files_in(path);
    files.insert(files.end(), paths.begin(), paths.end());
    tiles = read_voxel_modules(paths);
    tiles.orient(orientations, false);
  }
  TileModel model;
  const bool cube = wants_cubes(params, tiles.voxels.blocks.front());
  // The grid's axes run east, up and south.
  for (const std::size_t axis : {0U, 2U, 1U}) {
    if (cube || axis != 2) {
      model.rules.relations.push_back(
          listed_pairs ? pair_relation(tiles.entries.size(), pairs[axis], axis == 1)
                       : face_relation(tiles.voxels.blocks, axis, axis == 1));
    }
  }
  model.rules.weights = std::move(tiles.weights);
  model.patterns.resize(tiles.entries.size());
  std::iota(model.patterns.begin(), model.patterns.end(), 0);
  const auto evidence = std::make_shared<Evidence>();
  evidence->tiles.assign(tiles.entries.size(), {Module::Fit::kRulesOnly, path.string()});
  model.evidence = evidence;
  Legend legend;
  legend.entries = std::move(tiles.entries);
  legend.atlas = atlas_of(tiles.voxels);
  legend.voxels = std::make_shared<const VoxelLegend>(std::move(tiles.voxels));
  model.legend = std::make_shared<const Legend>(std::move(legend));
  return model;
}

}  // namespace holm
