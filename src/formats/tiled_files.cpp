#include "formats/tiled_files.hpp"

#include <algorithm>

#include "base/interner.hpp"
#include "formats/tiled_legend.hpp"
#include "tileset/examples.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

/// The map's cells, as numbers of stacks in a frame that has adopted its own.
Sample sample_of(const TiledMap& map, const TiledFrame& frame, Interner& stacks) {
  const StackTranslator translate(map.frame, frame);
  const std::vector<pugi::xml_node> layers = map.frame.layers();
  std::vector<std::size_t> places;
  places.reserve(map.layers.size());
  for (const auto& [node, gids] : map.layers) {
    places.push_back(static_cast<std::size_t>(std::ranges::find(layers, node) - layers.begin()));
  }
  Sample sample{Path(map.frame.name).filename().string(), map.width, map.height, {}, false};
  Stack stack(layers.size());
  for (std::size_t cell = 0; cell < map.width * map.height; ++cell) {
    for (std::size_t layer = 0; layer < places.size(); ++layer) {
      stack[places[layer]] = map.layers[layer].second[cell];
    }
    sample.values.push_back(stacks.add(translate(stack)));
  }
  return sample;
}

Stack oriented_stack(const TiledFrame& frame, std::span<const Gid> stack, Orientation orientation) {
  Stack result(stack.size());
  std::ranges::transform(stack, result.begin(),
                         [&](Gid gid) { return oriented_gid(frame, gid, orientation); });
  return result;
}

void check_same_cells(const TiledFrame& one, const TiledFrame& other) {
  if (one.shape != other.shape || one.tile_width != other.tile_width ||
      one.tile_height != other.tile_height ||
      one.stagger().value_or(Stagger()).columns != other.stagger().value_or(Stagger()).columns) {
    fail("{}: its cells differ in shape or size from those of {}.", one.name, other.name);
  }
}

struct Lesson {
  std::span<const Path> maps;
  std::span<const Path> counters;
  bool turn;
  bool mirror;
};

TileModel learn_from(const Lesson& lesson, std::vector<Path>& files,
                     const std::function<TileModel(const Examples&)>& learn) {
  std::vector<TiledMap> maps;
  for (const std::span<const Path> paths : {lesson.maps, lesson.counters}) {
    for (const Path& path : paths) {
      if (!is_tiled_map(path)) {
        fail("{}: this is not a Tiled map, so it cannot be learnt together with {}.", path.string(),
             lesson.maps.front().string());
      }
      maps.push_back(load_tiled_map(path, files));
      if (maps.back().layers.empty()) {
        fail("{}: the map has no tile layer to learn from.", path.string());
      }
      check_same_cells(maps.back().frame, maps.front().frame);
    }
  }
  TiledFrame& frame = maps.front().frame;
  check_can_orient(frame, lesson.turn, lesson.mirror);
  Interner stacks;
  std::vector<std::string> notes;
  for (TiledMap& map : std::span(maps).first(lesson.maps.size())) {
    std::ranges::move(clear_for_new_map(map.frame), std::back_inserter(notes));
    frame.adopt(map.frame);
  }
  // What only a counter-example has is of no use to the result, so it goes into a copy.
  TiledFrame wide = frame;
  wide.file = std::make_shared<XmlFile>(Path(frame.name), frame.root());
  for (const TiledMap& map : std::span(maps).subspan(lesson.maps.size())) {
    wide.adopt(map.frame);
  }
  std::vector<Sample> samples(maps.size());
  std::ranges::transform(maps, samples.begin(),
                         [&](const TiledMap& map) { return sample_of(map, wide, stacks); });

  Examples examples;
  for (const TiledMap& map : maps) {
    if (const std::optional<Stagger> stagger = map.frame.stagger()) {
      examples.staggers.push_back(*stagger);
    }
  }
  examples.samples = std::span(samples).first(lesson.maps.size());
  examples.counters = std::span(samples).subspan(lesson.maps.size());
  examples.legend = [&](std::span<const std::uint32_t> values) {
    const StackTranslator narrow(wide, frame);
    std::vector<Stack> used(values.size());
    std::ranges::transform(values, used.begin(),
                           [&](std::uint32_t value) { return narrow(stacks[value]); });
    return tiled_legend(frame, std::move(used));
  };
  std::map<std::pair<std::uint32_t, Orientation>, std::uint32_t> known;
  if (lesson.turn || lesson.mirror) {
    examples.oriented = [&](std::uint32_t value, Orientation orientation) {
      const auto [entry, is_new] = known.try_emplace({value, orientation});
      if (is_new) {
        entry->second = stacks.add(oriented_stack(wide, stacks[value], orientation));
      }
      return entry->second;
    };
  }
  TileModel model = learn(examples);
  model.notes.insert(model.notes.end(), notes.begin(), notes.end());
  return model;
}

}  // namespace

bool is_tiled_map(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".tmx" || extension == ".tmj" ||
         (extension == ".json" && tiled_json_kind(path) == "map");
}

bool is_tiled_set(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".tsx" || extension == ".tsj" ||
         (extension == ".json" && tiled_json_kind(path) == "tileset");
}

TileModel load_tiled_patterns(std::span<const Path> maps, std::span<const Path> counters,
                              const OverlapParams& params, std::vector<Path>& files) {
  const int symmetry = params.symmetry.value_or(1);
  return learn_from({maps, counters, symmetry > 2, symmetry > 1}, files,
                    [&](const Examples& examples) {
                      return examples.staggers.empty() ? learn_windows(examples, params)
                                                       : learn_staggered_windows(examples, params);
                    });
}

TileModel load_tiled_rules(const Path& path, const LoadParams& params, std::vector<Path>& files) {
  const TiledParams& tiled = params.tiled;
  const bool is_map = is_tiled_map(path);
  if (!params.tileset.subset.empty() || params.tileset.grid == GridKind::kCube) {
    fail("{}: Tiled's files have no subsets, and no grid of cubes.", path.string());
  }
  if (params.tileset.surface > SurfaceKind::kHexagons) {
    fail("{}: Tiled's tiles lie on the grid of their map. Leave --grid out.", path.string());
  }
  if (!is_map || !tiled.wang.empty()) {
    if (!tiled.maps.empty() || !tiled.counters.empty()) {
      fail("{}: a Wang set gives all the rules, so it takes no other maps or counter-examples.",
           path.string());
    }
    return load_wang_set(path, is_map, params, files);
  }
  std::vector<Path> maps{path};
  maps.insert(maps.end(), tiled.maps.begin(), tiled.maps.end());
  return learn_from({maps, tiled.counters, tiled.turn, tiled.mirror}, files,
                    [&](const Examples& examples) {
                      return learn_pairs(examples, orientations_of(tiled.turn, tiled.mirror),
                                         tiled.periodic_input);
                    });
}

Draft load_tiled_draft(const Path& path, const TileModel& model, std::vector<Path>& files) {
  if (!model.legend->tiled) {
    fail("{}: a Tiled map can be filled only with rules from Tiled maps or a Wang set.",
         path.string());
  }
  const TiledLegend& known = *model.legend->tiled;
  TiledMap map = load_tiled_map(path, files, UnknownTiles::kMark);
  for (const pugi::xml_node node : elements_under(map.frame.root())) {
    if (is_named(node, "image") && is_named(node.parent(), "imagelayer")) {
      files.emplace_back(node.attribute("source").value());
    }
  }
  if (map.frame.stagger() || known.frame.stagger()) {
    check_same_cells(map.frame, known.frame);
  }
  map.frame.adopt(known.frame);
  const StackTranslator translate(known.frame, map.frame);
  TiledLegend own{map.frame, {}};
  std::map<Stack, std::uint32_t> entries;
  for (const Stack& stack : known.stacks) {
    own.stacks.push_back(translate(stack));
    entries.emplace(own.stacks.back(), own.stacks.size() - 1);
  }
  entries.emplace(Stack(map.frame.layers().size()), Draft::kFree);

  const std::vector<pugi::xml_node> layers = map.frame.layers();
  for (auto& [node, gids] : map.layers) {
    const auto layer = static_cast<std::size_t>(std::ranges::find(layers, node) - layers.begin());
    if (std::ranges::count(translate.layers(), layer) == 0) {
      own.kept[layer] = std::exchange(gids, std::vector<Gid>(gids.size()));
    }
  }

  Interner stacks;
  Draft draft;
  draft.map.size = {static_cast<int>(map.width), static_cast<int>(map.height), 1};
  draft.map.cells = sample_of(map, map.frame, stacks).values;
  std::vector<std::uint32_t> meanings;
  for (std::uint32_t id = 0; id < stacks.size(); ++id) {
    auto found = entries.find(Stack(stacks[id].begin(), stacks[id].end()));
    if (found == entries.end() && map.frame.shape == TiledFrame::Shape::kOrthogonal) {
      // Other flags may give the same picture.
      found = entries.find(oriented_stack(map.frame, stacks[id], 0));
    }
    meanings.push_back(found == entries.end() ? Draft::kForeign : found->second);
  }
  for (std::uint32_t& cell : draft.map.cells) {
    cell = meanings[cell];
  }
  draft.places = places_of(map.frame, draft.map.size);
  Legend legend = *model.legend;
  legend.tiled = std::make_shared<const TiledLegend>(std::move(own));
  if (const std::optional<Stagger> stagger = map.frame.stagger()) {
    const auto tiling = std::make_shared<Tiling>(*legend.tiling);
    tiling->stagger = *stagger;
    legend.tiling = tiling;
  }
  draft.map.legend = std::make_shared<const Legend>(std::move(legend));
  return draft;
}

}  // namespace holm
