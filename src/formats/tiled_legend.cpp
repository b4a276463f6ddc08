#include "formats/tiled_legend.hpp"
#include "formats/tiled_files.hpp"

#include <algorithm>

#include "field/image_ops.hpp"

namespace holm {
namespace {

/// `set#id`, and after a slash the letters of any flags.
std::string name_of(const TiledFrame& frame, Gid gid) {
  const TiledFrame::Set* const set = frame.set_of(gid);
  if (set == nullptr) {
    return "-";
  }
  const auto namesakes = std::count_if(frame.sets.data(), set, [&](const TiledFrame::Set& other) {
    return other.set->name == set->set->name;
  });
  std::string name = fmt::format(
      "{}{}#{}{}", set->set->name, namesakes > 0 ? fmt::format("~{}", namesakes + 1) : "",
      (gid & ~kGidFlags) - set->first, (gid & kGidFlags) != 0 ? "/" : "");
  for (Gid flag = kFlipX; const char letter : std::string_view("hvdr")) {
    name.append((gid & flag) != 0 ? 1 : 0, letter);
    flag >>= 1U;
  }
  return name;
}

Legend::Entry entry_of(const TiledFrame& frame, Stack stack) {
  while (!stack.empty() && stack.back() == 0) {
    stack.pop_back();
  }
  if (stack.empty()) {
    return {"blank", 0, {"blank"}};
  }
  // Flags that all the tiles share are the entry's orientation, and no part of its name.
  const Gid flags = stack.back() & kGidFlags;
  const bool shared =
      !frame.stagger() && (flags & kThirdTurn) == 0 &&
      std::ranges::all_of(stack, [&](Gid gid) { return gid == 0 || (gid & kGidFlags) == flags; });
  Legend::Entry entry{"", shared ? static_cast<int>(orientation_of(flags)) : 0};
  for (const Gid gid : stack) {
    entry.name.append(entry.name.empty() ? 0 : 1, '+');
    entry.name += name_of(frame, shared ? gid & ~kGidFlags : gid);
    if (const TiledSet::Tile* const tile = frame.tile_of(gid); tile != nullptr) {
      entry.tags.insert(entry.tags.end(), tile->tags.begin(), tile->tags.end());
      entry.tags.push_back(name_of(frame, gid & ~kGidFlags));
    }
  }
  std::ranges::sort(entry.tags);
  entry.tags.erase(std::ranges::unique(entry.tags).begin(), entry.tags.end());
  return entry;
}

}  // namespace

Legend tiled_legend(TiledFrame frame, std::vector<Stack> stacks) {
  constexpr std::size_t kMostPixels = std::size_t{1} << 27U;
  Legend legend;
  legend.atlas.width = static_cast<std::size_t>(frame.tile_width);
  legend.atlas.height = static_cast<std::size_t>(frame.tile_height);
  if (stacks.size() * legend.atlas.width * legend.atlas.height > kMostPixels) {
    fail("{}: its {} different cells have more than {} pixels in all.", frame.name, stacks.size(),
         kMostPixels);
  }
  for (const Stack& stack : stacks) {
    legend.entries.push_back(entry_of(frame, stack));
    const Image image = at_place(frame.name, [&] { return draw_stack(frame, stack); });
    legend.atlas.pixels.insert(legend.atlas.pixels.end(), image.pixels.begin(), image.pixels.end());
  }
  legend.tiled =
      std::make_shared<const TiledLegend>(TiledLegend{std::move(frame), std::move(stacks)});
  return legend;
}

Gid oriented_gid(const TiledFrame& frame, Gid gid, Orientation orientation) {
  const TiledSet::Tile* const tile = frame.tile_of(gid);
  if (tile == nullptr) {
    return gid;
  }
  const Image wanted = oriented(tile->image, compose(orientation_of(gid), orientation));
  Orientation first = 0;
  while (oriented(tile->image, first) != wanted) {
    ++first;
  }
  return (gid & ~kGidFlags) | kOrientationFlags[first];
}

void check_can_orient(const TiledFrame& frame, bool turn, bool mirror) {
  if ((turn || mirror) && frame.shape != TiledFrame::Shape::kOrthogonal) {
    fail("{}: only the tiles of an orthogonal map can be turned or mirrored.", frame.name);
  }
  if (turn && frame.tile_width != frame.tile_height) {
    fail("{}: cells of {}x{} pixels are not square, so they can be mirrored but not turned.",
         frame.name, frame.tile_width, frame.tile_height);
  }
}

std::vector<std::string> clear_for_new_map(TiledFrame& frame) {
  std::vector<std::string> notes;
  for (const auto& [element, kind] :
       {std::pair("objectgroup", "object"), {"imagelayer", "image"}}) {
    std::vector<std::string> left;
    std::vector<pugi::xml_node> nodes = elements_under(frame.root());
    // From the end, so that no node outlives its parent.
    std::ranges::reverse(nodes);
    for (const pugi::xml_node node : nodes) {
      if (is_named(node, element) && !is_named(node.parent(), "tile")) {
        left.insert(left.begin(), fmt::format("\"{}\"", node.attribute("name").value()));
        node.parent().remove_child(node);
      }
    }
    if (!left.empty()) {
      notes.push_back(fmt::format("{} these {} layers of {}: {}.", kLeftBehind, kind, frame.name,
                                  fmt::join(left, ", ")));
    }
  }
  set_attribute(frame.root(), "infinite", 0);
  frame.left = 0;
  frame.top = 0;
  return notes;
}

}  // namespace holm
