#pragma once

#include <optional>

#include "formats/voxels.hpp"
#include "holm/rules.hpp"

namespace holm {

/// Modules of one size, and the distinct tiles that their turns and mirrors give.
struct VoxelTiles {
  struct Module {
    std::string name;
    Voxels voxels;
    /// Of each of its tiles. If absent, they share a weight of 1.
    std::optional<double> weight{};
  };

  /// Adds a tile for each new look of each module in each of the `orientations`; with `tilt`, also
  /// after each turn that brings another face to the top.
  void orient(std::span<const Orientation> orientations, bool tilt);

  VoxelLegend voxels;
  std::vector<Module> modules;
  std::vector<Legend::Entry> entries;
  std::vector<double> weights;
  /// By module and cells.
  std::map<std::pair<std::size_t, std::vector<std::uint8_t>>, Tile> numbers;
};

/// The turns that bring each face to the top, the first being none. Each is written as the axes of
/// its quarter turns.
inline constexpr std::array<std::string_view, 6> kTilts{"", "x", "xx", "xxx", "y", "yyy"};

/// A quarter turn about the axis that each letter names, from the last letter to the first.
VoxelTurn turn_of_letters(std::string_view letters);

/// Reads each model as a module, named as in its scene or else after its file.
VoxelTiles read_voxel_modules(std::span<const Path> paths);

/// For each of MagicaVoxel's axes: a tile, and one that may follow it in the positive direction.
using VoxelPairs = std::array<std::vector<std::pair<Tile, Tile>>, 3>;

/// Reads MarkovJunior's XML, and the modules that it names from `folder`, and orients them.
VoxelPairs read_voxel_rules(const Path& path, const Path& folder,
                            std::span<const Orientation> orientations, VoxelTiles& tiles,
                            std::vector<Path>& files);

}  // namespace holm
