#include "formats/vox_scene.hpp"

namespace holm {
namespace {

/// A model turns about the corner of a voxel: the one at half its size, rounded down.
VoxFile::Piece place_model(const Voxels& model, const VoxNode& world) {
  VoxFile::Piece piece{std::string(world.name), world.shift, model.turned(world.turn)};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    piece.corner[axis] -= (piece.voxels.size[axis] + (world.turn.signs[axis] < 0 ? 1 : 0)) / 2;
  }
  return piece;
}

/// The node with the transforms above it, and the nearest name.
VoxNode within(const VoxNode& parent, VoxNode node) {
  node.name = node.name.empty() ? parent.name : node.name;
  node.shift = parent.turn(node.shift);
  node.turn = parent.turn.after(node.turn);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    node.shift[axis] += parent.shift[axis];
    if (std::abs(node.shift[axis]) > kFarthestVoxel) {
      fail("a model lies more than {} voxels from the origin.", kFarthestVoxel);
    }
  }
  return node;
}

}  // namespace

std::vector<VoxFile::Piece> walk_scene(VoxContents& contents) {
  constexpr std::size_t kMostLinks = std::size_t{1} << 20U;
  std::vector<VoxFile::Piece> pieces;
  std::vector<VoxNode> waiting{contents.nodes.begin()->second};
  std::size_t links = 0;
  while (!waiting.empty()) {
    const VoxNode node = std::move(waiting.back());
    waiting.pop_back();
    if (node.hidden || contents.hidden_layers.contains(node.layer)) {
      continue;
    }
    if (node.model && *node.model >= contents.models.size()) {
      fail("the scene shows model {}, which the file does not have.", *node.model);
    }
    if (node.model) {
      contents.count(contents.models[*node.model]);
      pieces.push_back(place_model(contents.models[*node.model], node));
    }
    for (std::size_t child = node.children.size(); child-- > 0;) {
      const auto found = contents.nodes.find(node.children[child]);
      if (found == contents.nodes.end()) {
        fail("the scene has no node {}.", node.children[child]);
      }
      links += 1 + found->second.children.size();
      if (links > kMostLinks) {
        fail("the scene contains itself, or has more than {} links.", kMostLinks);
      }
      waiting.push_back(within(node, found->second));
    }
  }
  return pieces;
}

}  // namespace holm
