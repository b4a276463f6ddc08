// Rules from a Wang set, which Tiled's editor calls a terrain set.

#include <algorithm>
#include <numeric>
#include <set>

#include "base/interner.hpp"
#include "formats/tiled_legend.hpp"
#include "tileset/examples.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

/// Where each colour of a `WangId` lies in a square of three by three.
constexpr std::array<std::size_t, 8> kPlaces{1, 2, 5, 8, 7, 6, 3, 0};
/// The colours along the side that faces each direction, west to east or north to south.
constexpr std::array<std::array<std::size_t, 3>, 4> kEdges{
    {{1, 2, 3}, {7, 6, 5}, {5, 4, 3}, {7, 0, 1}}};

/// The same for the directions of a model. On a staggered map, Tiled turns the square so that its
/// top faces north-east. Hexagons in a line then share one of its corners, and diamonds nothing.
std::vector<std::vector<std::size_t>> edges_for(std::optional<Stagger> stagger) {
  std::vector<std::vector<std::size_t>> edges;
  for (const std::size_t square :
       stagger ? std::array<std::size_t, 4>{3, 2, 1, 0} : std::array<std::size_t, 4>{0, 1, 2, 3}) {
    edges.emplace_back(kEdges[square].begin(), kEdges[square].end());
  }
  if (stagger) {
    const std::size_t count = stagger->diamonds ? 0 : 1;
    const std::size_t front = stagger->columns ? 7 : 1;
    edges.insert(edges.begin() + (stagger->columns ? 2 : 0),
                 {std::vector(count, front), std::vector(count, (front + 4) % 8)});
  }
  return edges;
}

struct WangTile {
  Gid gid = 0;
  WangId id{};
  double weight = 1;
};

WangId oriented_id(const WangId& id, Orientation orientation) {
  std::array<std::size_t, 9> square{};
  for (std::size_t index = 0; index < id.size(); ++index) {
    square[kPlaces[index]] = id[index];
  }
  const std::vector<std::size_t> sources = source_places(3, 3, orientation);
  WangId result{};
  std::ranges::transform(kPlaces, result.begin(),
                         [&](std::size_t place) { return square[sources[place]]; });
  return result;
}

std::pair<std::shared_ptr<const TiledSet>, const WangSet*> pick(
    std::span<const std::shared_ptr<const TiledSet>> sets, std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& set : sets) {
    for (const WangSet& wang : set->wang_sets) {
      if (!wang.tiles.empty() && (name.empty() || wang.name == name)) {
        return {set, &wang};
      }
      if (!wang.tiles.empty()) {
        known.emplace_back(wang.name);
      }
    }
  }
  if (known.empty()) {
    fail(
        "there is no Wang set with tiles, as Tiled 1.5 and later save them. Mark the tiles' "
        "terrains in Tiled, or paint a small map and learn from that.");
  }
  fail("no Wang set with tiles is named \"{}\". {}", name, suggest(name, known));
}

/// A map of one layer over the set, with the cells of `map` if there is one.
TiledFrame frame_for(const std::shared_ptr<const TiledSet>& set, pugi::xml_node map,
                     const std::string& layer_name, const Path& path) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("map");
  const pugi::xml_node grid = set->node.child("grid");
  const bool isometric = grid.attribute("orientation").value() == std::string_view("isometric");
  set_attribute(root, "version", "1.8");
  set_attribute(root, "orientation", isometric ? "isometric" : "orthogonal");
  set_attribute(root, "renderorder", "right-down");
  set_attribute(root, "tilewidth",
                (isometric ? grid.attribute("width") : set->node.attribute("tilewidth")).value());
  set_attribute(root, "tileheight",
                (isometric ? grid.attribute("height") : set->node.attribute("tileheight")).value());
  for (const pugi::xml_attribute attribute : map.attributes()) {
    set_attribute(root, attribute.name(), attribute.value());
  }
  const pugi::xml_node layer = root.append_child("layer");
  set_attribute(layer, "id", 1);
  set_attribute(layer, "name", layer_name.c_str());
  set_attribute(root, "nextlayerid", 2);
  std::vector<Path> none;
  TiledFrame frame = read_tiled_frame(std::make_shared<XmlFile>(path, root), path, none);
  frame.add_set(set);
  return frame;
}

/// Those that the user asks for, and those that the set allows unless the user forbids them.
std::vector<Orientation> wanted_orientations(const TiledFrame& frame, const LoadParams& params) {
  check_can_orient(frame, params.tiled.turn, params.tiled.mirror);
  const pugi::xml_node allowed = frame.sets.front().set->node.child("transformations");
  if (frame.stagger()) {
    return {0};
  }
  const bool turn =
      params.tiled.turn || (params.tileset.turn && allowed.attribute("rotate").as_bool());
  const bool across =
      params.tiled.mirror || (params.tileset.mirror && allowed.attribute("hflip").as_bool());
  const bool down = params.tileset.mirror && allowed.attribute("vflip").as_bool();
  std::vector<Orientation> orientations = orientations_of(turn, across || (turn && down));
  if (down && !turn) {
    orientations.push_back(6);
    orientations.insert(orientations.end(), across ? 1 : 0, 2);
  }
  return orientations;
}

/// A tile's distinct orientations share its weight, which is as in Tiled: its own probability
/// times that of the colour at each of its corners and edges.
std::vector<WangTile> tiles_of(const TiledFrame& frame, const WangSet& wang,
                               std::span<const Orientation> orientations) {
  std::vector<WangTile> tiles;
  for (const auto& [local, id] : wang.tiles) {
    const Gid gid = local + 1;
    double weight = frame.tile_of(gid)->probability;
    for (const std::size_t colour : id) {
      weight *= wang.colours[colour].probability;
    }
    const std::size_t first = tiles.size();
    std::set<std::pair<Gid, WangId>> seen;
    for (const Orientation orientation : orientations) {
      const WangId turned = oriented_id(id, orientation);
      if (seen.emplace(oriented_gid(frame, gid, orientation), turned).second) {
        tiles.push_back({gid | kOrientationFlags[orientation], turned});
      }
    }
    for (WangTile& tile : std::span(tiles).subspan(first)) {
      tile.weight = weight / static_cast<double>(seen.size());
    }
  }
  return tiles;
}

/// Whether any tile has a colour on an edge, and on a corner.
std::array<bool, 2> used_places(std::span<const WangTile> tiles) {
  std::array<bool, 2> used{};
  for (const WangTile& tile : tiles) {
    for (std::size_t index = 0; index < tile.id.size(); ++index) {
      used[index % 2] = used[index % 2] || tile.id[index] != 0;
    }
  }
  return used;
}

/// A set that has tiles partly without colour, and none wholly so, is meant to border on blank.
bool needs_blank(std::span<const WangTile> tiles, std::array<bool, 2> used) {
  bool partly = false;
  for (const WangTile& tile : tiles) {
    for (std::size_t index = 0; index < tile.id.size(); ++index) {
      partly = partly || (used[index % 2] && tile.id[index] == 0);
    }
  }
  return partly && std::ranges::count(tiles, WangId{}, &WangTile::id) == 0;
}

TileModel model_of(TiledFrame frame, const WangSet& wang, std::vector<WangTile> tiles) {
  const std::array<bool, 2> used = used_places(tiles);
  if (needs_blank(tiles, used)) {
    tiles.emplace_back();
  }
  TileModel model;
  model.notes = clear_for_new_map(frame);
  std::vector<Stack> stacks;
  for (const WangTile& tile : tiles) {
    stacks.push_back({tile.gid});
    model.rules.weights.push_back(tile.weight);
  }
  const std::optional<Stagger> stagger = frame.stagger();
  const std::vector<std::vector<std::size_t>> edges = edges_for(stagger);
  Legend legend = tiled_legend(std::move(frame), std::move(stacks));
  legend.lattice = stagger ? lattice_of(*stagger) : Lattice::kSquares;
  Interner numbers;
  std::vector<std::vector<std::uint32_t>> sockets(edges.size());
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    for (std::size_t direction = 0; direction < edges.size(); ++direction) {
      std::vector<std::uint32_t> colours;
      std::vector<std::string> colour_names;
      for (const std::size_t index : edges[direction]) {
        if (used[index % 2]) {
          colours.push_back(static_cast<std::uint32_t>(tiles[tile].id[index]));
          colour_names.push_back(replaced(wang.colours[colours.back()].name, " ", "_"));
        }
      }
      sockets[direction].push_back(numbers.add(colours));
      legend.entries[tile].sockets.push_back(fmt::format("{}", fmt::join(colour_names, " ")));
    }
  }
  for (std::size_t direction = 0; direction < edges.size(); direction += 2) {
    model.rules.relations.push_back(
        Relation::from_sockets(sockets[direction], sockets[direction + 1]));
  }
  model.stacked = false;
  model.legend = std::make_shared<const Legend>(std::move(legend));
  model.patterns.resize(tiles.size());
  std::iota(model.patterns.begin(), model.patterns.end(), 0);
  return laid_on_surface(std::move(model), {}, stagger.value_or(Stagger()));
}

}  // namespace

TileModel load_wang_set(const Path& path, bool is_map, const LoadParams& params,
                        std::vector<Path>& files) {
  const TiledFrame map = is_map ? load_tiled_map(path, files).frame : TiledFrame{};
  std::vector<std::shared_ptr<const TiledSet>> sets;
  std::ranges::transform(map.sets, std::back_inserter(sets), &TiledFrame::Set::set);
  if (!is_map) {
    sets.push_back(load_tiled_set(path, files));
  }
  const auto [set, wang] = at_place(path.string(), [&] { return pick(sets, params.tiled.wang); });
  const TiledFrame frame = frame_for(set, is_map ? map.root() : pugi::xml_node(), wang->name, path);
  TileModel model =
      model_of(frame, *wang, tiles_of(frame, *wang, wanted_orientations(frame, params)));
  if (params.tiled.wang.empty() && set->wang_sets.size() > 1) {
    std::vector<std::string_view> known;
    for (const WangSet& other : set->wang_sets) {
      known.emplace_back(other.name);
    }
    model.notes.push_back(fmt::format("The rules are those of \"{}\". --wang picks among: {}.",
                                      wang->name, listed(known)));
  }
  return model;
}

}  // namespace holm
