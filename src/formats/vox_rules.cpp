// MarkovJunior's XML for voxel tiles: a list of pairs, each of which holds in every orientation.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/vox_tiles.hpp"
#include "formats/xml.hpp"

namespace holm {
namespace {

/// A module, and how a rule has turned it.
struct Named {
  std::size_t module = 0;
  VoxelTurn turn;
};

/// `NAME`, or `LETTERS NAME`.
Named find_named(const VoxelTiles& tiles, pugi::xml_node rule, const char* key) {
  const std::vector<std::string_view> parts = words(rule.attribute(key).value());
  if (parts.empty() || parts.size() > 2) {
    fail("\"{}\" must be a tile's name, after any turns.", key);
  }
  std::vector<std::string_view> known;
  for (const VoxelTiles::Module& module : tiles.modules) {
    if (module.name == parts.back()) {
      return {known.size(), turn_of_letters(parts.size() == 2 ? parts.front() : "")};
    }
    known.emplace_back(module.name);
  }
  fail("no tile is named \"{}\". {}", parts.back(), suggest(parts.back(), known));
}

void add_rule(const VoxelTiles& tiles, pugi::xml_node rule, bool tilt, VoxelPairs& pairs) {
  const bool level = !rule.attribute("left").empty();
  const Named first = find_named(tiles, rule, level ? "left" : "bottom");
  const Named second = find_named(tiles, rule, level ? "right" : "top");
  for (std::size_t index = 0; index < kOrientations * (tilt ? kTilts.size() : 1); ++index) {
    const VoxelTurn turn =
        VoxelTurn::of(index % kOrientations).after(turn_of_letters(kTilts[index / kOrientations]));
    const auto find = [&](const Named& named) {
      const Voxels& voxels = tiles.modules[named.module].voxels;
      return tiles.numbers.find({named.module, voxels.turned(turn.after(named.turn)).cells});
    };
    const auto one = find(first);
    const auto other = find(second);
    if (one != tiles.numbers.end() && other != tiles.numbers.end()) {
      const auto axis = static_cast<std::size_t>(std::ranges::find(turn.axes, level ? 0U : 2U) -
                                                 turn.axes.begin());
      pairs[axis].push_back(turn.signs[axis] > 0 ? std::pair(one->second, other->second)
                                                 : std::pair(other->second, one->second));
    }
  }
}

}  // namespace

VoxelPairs read_voxel_rules(const Path& path, const Path& folder,
                            std::span<const Orientation> orientations, VoxelTiles& tiles,
                            std::vector<Path>& files) {
  const XmlFile file(path, "tileset");
  std::vector<Path> paths;
  std::vector<double> weights;
  for (const pugi::xml_node tile : file.root().child("tiles").children("tile")) {
    paths.push_back(resolve(folder, fmt::format("{}.vox", tile.attribute("name").value())));
    const char* const weight = tile.attribute("weight").as_string("1");
    weights.push_back(parse_number<double>(weight).value_or(-1));
    if (!std::isfinite(weights.back()) || weights.back() < 0) {
      fail("{}: the weight \"{}\" is not a number of at least 0.", file.place(tile), weight);
    }
  }
  if (paths.empty()) {
    fail("{}: there is no <tile> in <tiles>.", path.string());
  }
  files.insert(files.end(), paths.begin(), paths.end());
  tiles = at_place(path.string(), [&] { return read_voxel_modules(paths); });
  if (tiles.modules.size() != paths.size()) {
    fail("{}: each of the files that it names must show one model.", path.string());
  }
  for (std::size_t index = 0; index < weights.size(); ++index) {
    tiles.modules[index].weight = weights[index];
  }
  const bool tilt = file.root().attribute("fullSymmetry").as_bool();
  tiles.orient(orientations, tilt);
  VoxelPairs pairs;
  for (const pugi::xml_node rule : file.root().child("neighbors").children("neighbor")) {
    at_place(file.place(rule), [&] { add_rule(tiles, rule, tilt, pairs); });
  }
  return pairs;
}

}  // namespace holm
