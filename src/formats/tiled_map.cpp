#include "formats/tiled_map.hpp"

#include <algorithm>
#include <climits>

namespace holm {
namespace {

/// Over all layers.
constexpr std::size_t kMostCells = std::size_t{1} << 26U;
constexpr int kFarthest = 1 << 24;

/// A finite layer's data, or a chunk of an infinite one's.
struct Patch {
  std::size_t layer = 0;
  int x = 0;
  int y = 0;
  std::size_t width = 0;
  std::vector<Gid> gids;

  /// Calls `visit(x, y, gid)` for each cell that is not blank.
  template <typename Visit>
  void for_each_tile(const Visit& visit) const {
    for (std::size_t at = 0; at < gids.size(); ++at) {
      if ((gids[at] & ~kGidFlags) != 0) {
        visit(x + static_cast<int>(at % width), y + static_cast<int>(at / width), gids[at]);
      }
    }
  }
};

std::string place_of(const TiledFrame& frame, pugi::xml_node layer, pugi::xml_node part) {
  return fmt::format("{}: layer \"{}\"", frame.file->place(part), layer.attribute("name").value());
}

void check_cells(std::size_t cells) {
  if (cells > kMostCells) {
    fail("the map's layers span more than {} cells in all.", kMostCells);
  }
}

Patch read_patch(const TiledFrame& frame, pugi::xml_node data, pugi::xml_node holder,
                 std::size_t& cells) {
  const pugi::xml_node sized = holder == data ? data.parent() : holder;
  const auto length = [&](const char* name) {
    return static_cast<std::size_t>(
        whole_attribute(sized, name, frame.root().attribute(name).as_int(), 1));
  };
  Patch patch{0,
              whole_attribute(holder, "x", 0, -kFarthest),
              whole_attribute(holder, "y", 0, -kFarthest),
              length("width"),
              {}};
  const std::size_t count = patch.width * length("height");
  cells += count;
  check_cells(cells);
  patch.gids = decode_gids(data, holder, count);
  return patch;
}

/// Takes the data out of the frame's layers.
std::vector<Patch> take_patches(const TiledFrame& frame) {
  std::vector<Patch> patches;
  std::size_t cells = 0;
  const std::vector<pugi::xml_node> layers = frame.layers();
  for (std::size_t index = 0; index < layers.size(); ++index) {
    pugi::xml_node layer = layers[index];
    const pugi::xml_node data = layer.child("data");
    std::vector<pugi::xml_node> holders;
    for (const pugi::xml_node chunk : data.children("chunk")) {
      holders.push_back(chunk);
    }
    if (holders.empty() && !data.empty() && !(frame.infinite() && data.first_child().empty())) {
      holders.push_back(data);
    }
    for (const pugi::xml_node holder : holders) {
      const std::string place = place_of(frame, layer, holder);
      patches.push_back(at_place(place, [&] { return read_patch(frame, data, holder, cells); }));
      patches.back().layer = index;
    }
    layer.remove_child(data);
  }
  return patches;
}

void set_extent(TiledMap& map, std::span<const Patch> patches) {
  std::array least{INT_MAX, INT_MAX};
  std::array most{INT_MIN, INT_MIN};
  for (const Patch& patch : map.frame.infinite() ? patches : patches.first(0)) {
    patch.for_each_tile([&](int x, int y, Gid /*gid*/) {
      least = {std::min(least[0], x), std::min(least[1], y)};
      most = {std::max(most[0], x), std::max(most[1], y)};
    });
  }
  if (least[0] > most[0]) {
    least = {0, 0};
    most = {whole_attribute(map.frame.root(), "width", 0, 1) - 1,
            whole_attribute(map.frame.root(), "height", 0, 1) - 1};
  }
  if (map.frame.shape >= TiledFrame::Shape::kStaggered) {
    // An odd corner would shift the other rows or columns.
    least = {least[0] - std::abs(least[0] % 2), least[1] - std::abs(least[1] % 2)};
  }
  map.frame.left = least[0];
  map.frame.top = least[1];
  map.width = static_cast<std::size_t>(most[0] - least[0]) + 1;
  map.height = static_cast<std::size_t>(most[1] - least[1]) + 1;
  check_cells(map.width * map.height);
  check_cells(map.width * map.height * map.frame.layers().size());
}

}  // namespace

TiledFrame read_tiled_frame(std::shared_ptr<XmlFile> file, const Path& path,
                            std::vector<Path>& files) {
  static constexpr auto kShapes = names("orthogonal", "isometric", "staggered", "hexagonal");
  constexpr int kLargestTile = 4096;
  TiledFrame frame;
  frame.file = std::move(file);
  frame.name = path.string();
  const pugi::xml_node root = frame.root();
  at_place(frame.file->place(root), [&] {
    const std::string_view shape = root.attribute("orientation").as_string("orthogonal");
    const auto* const found = std::ranges::find(kShapes, shape);
    if (found == kShapes.end()) {
      fail("the orientation \"{}\" is unknown. {}", shape, suggest(shape, kShapes));
    }
    frame.shape = static_cast<TiledFrame::Shape>(found - kShapes.begin());
    frame.tile_width = whole_attribute(root, "tilewidth", 0, 1, kLargestTile);
    frame.tile_height = whole_attribute(root, "tileheight", 0, 1, kLargestTile);
  });
  for (const pugi::xml_node node : root.children("tileset")) {
    const int least = frame.sets.empty() ? 1 : static_cast<int>(frame.sets.back().first) + 1;
    const int first = at_place(frame.file->place(node), [&] {
      return whole_attribute(node, "firstgid", 1, least, static_cast<int>(~kGidFlags));
    });
    frame.sets.push_back({static_cast<Gid>(first), read_tiled_set(frame.file, node, files)});
  }
  return frame;
}

TiledMap load_tiled_map(const Path& path, std::vector<Path>& files, UnknownTiles unknown) {
  files.push_back(path);
  TiledMap map;
  map.frame = read_tiled_frame(open_tiled(path, "map"), path, files);
  const std::vector<Patch> patches = take_patches(map.frame);
  at_place(map.frame.file->place(map.frame.root()), [&] { set_extent(map, patches); });
  for (const pugi::xml_node layer : map.frame.layers()) {
    map.layers.emplace_back(layer, std::vector<Gid>(map.width * map.height));
  }
  for (const Patch& patch : patches) {
    patch.for_each_tile([&](int x, int y, Gid gid) {
      const bool known = map.frame.tile_of(gid) != nullptr;
      if (!known && unknown == UnknownTiles::kRefuse) {
        fail("{}: cell ({}, {}) has the tile id {}, which none of the map's tile sets has.",
             place_of(map.frame, map.layers[patch.layer].first, map.layers[patch.layer].first), x,
             y, gid & ~kGidFlags);
      }
      const auto column = static_cast<std::size_t>(x - map.frame.left);
      const auto row = static_cast<std::size_t>(y - map.frame.top);
      if (column < map.width && row < map.height) {
        map.layers[patch.layer].second[row * map.width + column] = known ? gid : ~kGidFlags;
      }
    });
  }
  return map;
}

}  // namespace holm
