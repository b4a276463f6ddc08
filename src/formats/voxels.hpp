#pragma once

// Boxes of voxels on MagicaVoxel's axes: x is east, y is north and z is up.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/files.hpp"
#include "grid/orientation.hpp"
#include "holm/scene.hpp"
#include "holm/tile_map.hpp"

namespace holm {

using VoxelPoint = std::array<int, 3>;

/// A turn or a mirror: axis `i` of the result is axis `axes[i]` of the original, times `signs[i]`.
struct VoxelTurn {
  std::array<std::size_t, 3> axes{0, 1, 2};
  VoxelPoint signs{1, 1, 1};

  /// About the vertical.
  static VoxelTurn of(Orientation orientation);
  /// A quarter turn about an axis. About z it takes x to y, about y x to z, and about x y to z.
  static VoxelTurn about(std::size_t axis);

  [[nodiscard]] VoxelPoint operator()(VoxelPoint point) const;
  [[nodiscard]] VoxelTurn after(const VoxelTurn& first) const;
};

struct Voxels {
  Voxels() = default;
  /// All empty. Throws `Error` if the box is absurdly large.
  explicit Voxels(VoxelPoint lengths);

  VoxelPoint size{};
  /// Palette indices, of which 0 is empty.
  std::vector<std::uint8_t> cells;

  [[nodiscard]] std::size_t index(VoxelPoint point) const {
    const int place = point[0] + size[0] * (point[1] + size[1] * point[2]);
    return static_cast<std::size_t>(place);
  }
  [[nodiscard]] std::uint8_t at(VoxelPoint point) const { return cells[index(point)]; }

  /// Calls `visit(point, palette index)` for each cell, in order.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    auto cell = cells.begin();
    for (int z = 0; z < size[2]; ++z) {
      for (int y = 0; y < size[1]; ++y) {
        for (int x = 0; x < size[0]; ++x) {
          visit(VoxelPoint{x, y, z}, *cell++);
        }
      }
    }
  }

  [[nodiscard]] Voxels turned(const VoxelTurn& turn) const;

  /// Copies in the cells of `part` that are not empty. It must fit.
  void paste(const Voxels& part, VoxelPoint corner);
};

struct VoxelPalette {
  std::array<Rgba, 256> colours{};
  /// By palette index: the dictionary of its MATL chunk, as it is in the file.
  std::map<std::uint32_t, std::string> materials;
};

/// What a `.vox` file shows.
struct VoxFile {
  /// A model as its transforms have placed it.
  struct Piece {
    std::string name;
    VoxelPoint corner{};
    Voxels voxels;
  };

  VoxelPalette palette;
  /// At least one.
  std::vector<Piece> pieces;
};

/// What a legend's entries are in voxels.
struct VoxelLegend {
  VoxelPalette palette;
  /// For each entry, all of one size.
  std::vector<Voxels> blocks;
};

VoxFile read_vox(const Path& path);

/// Reads the files, and renumbers their colours so that the first one's palette serves for all.
std::vector<VoxFile> read_vox_files(std::span<const Path> paths);

/// The blocks of a map whose legend has voxels.
Voxels voxels_of(const TileMap& map);

/// The bytes of a `.vox` file, with a model for each part of up to 256 voxels a side.
std::string encode_vox(const Voxels& voxels, const VoxelPalette& palette);

/// One mesh of the faces that show, a unit to a voxel.
Scene voxel_scene(const Voxels& voxels, const VoxelPalette& palette);

}  // namespace holm
