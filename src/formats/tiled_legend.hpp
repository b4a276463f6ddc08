#pragma once

#include <map>

#include "formats/tiled_map.hpp"
#include "holm/io.hpp"

namespace holm {

/// What a legend's entries are in a Tiled map.
struct TiledLegend {
  /// What a saved map has besides its cells.
  TiledFrame frame;
  /// For each entry.
  std::vector<Stack> stacks;
  /// By layer, the cells of those layers of a start that the rules know nothing of.
  std::map<std::size_t, std::vector<Gid>> kept{};

  [[nodiscard]] Gid gid_at(const TileMap& map, std::size_t cell, std::size_t layer) const {
    const auto own = kept.find(layer);
    return own != kept.end() ? own->second.at(cell) : stacks[map.cells[cell]][layer];
  }
};

/// With a name, tags and a picture for each stack.
Legend tiled_legend(TiledFrame frame, std::vector<Stack> stacks);

/// The gid turned or mirrored, with the first flags that give that picture.
Gid oriented_gid(const TiledFrame& frame, Gid gid, Orientation orientation);

/// Throws `Error` if flip flags cannot give these orientations on the frame's cells.
void check_can_orient(const TiledFrame& frame, bool turn, bool mirror);

/// Makes the frame fit for a new map of any size. Returns what the user should know about that.
std::vector<std::string> clear_for_new_map(TiledFrame& frame);

/// The cells under named objects, as runs along rows. Those outside the map are left out.
std::vector<Draft::Place> places_of(const TiledFrame& frame, Size size);

/// The rules of one of the Wang sets in a tile set or a map.
TileModel load_wang_set(const Path& path, bool is_map, const LoadParams& params,
                        std::vector<Path>& files);

/// One cell of the stack. What reaches beyond it is cut off.
Image draw_stack(const TiledFrame& frame, const Stack& stack);

}  // namespace holm
