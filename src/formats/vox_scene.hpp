#pragma once

// The scene graph of a `.vox` file.

#include <optional>
#include <set>

#include "base/fail.hpp"
#include "formats/voxels.hpp"

namespace holm {

inline constexpr int kFarthestVoxel = 1 << 20;

struct VoxNode {
  std::string_view name;
  bool hidden = false;
  std::uint32_t layer = UINT32_MAX;
  VoxelTurn turn;
  VoxelPoint shift{};
  std::vector<std::uint32_t> children;
  std::optional<std::uint32_t> model;
};

struct VoxContents {
  std::vector<Voxels> models;
  std::map<std::uint32_t, VoxNode> nodes;
  std::set<std::uint32_t> hidden_layers;
  VoxelPalette palette;
  std::size_t cells = 0;

  void count(const Voxels& voxels) {
    constexpr std::size_t kMost = std::size_t{1} << 29U;
    cells += voxels.cells.size();
    if (cells > kMost) {
      fail("the models have more than {} cells in all.", kMost);
    }
  }
};

/// The visible models, each in its place. There must be a node, and the first is the root.
std::vector<VoxFile::Piece> walk_scene(VoxContents& contents);

}  // namespace holm
