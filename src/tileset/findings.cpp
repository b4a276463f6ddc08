#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/groups.hpp"
#include "base/text.hpp"
#include "tileset/families.hpp"
#include "tileset/sides.hpp"
#include "tileset/survival.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

std::vector<std::string_view> lonely_sides(const TileModel& model, Tile tile) {
  const std::span<const Side> sides = sides_of(model);
  std::vector<std::string_view> lonely;
  for (std::uint32_t direction = 0; direction < sides.size(); ++direction) {
    if (model.rules.neighbours(tile, direction).empty()) {
      lonely.push_back(kSideNames[index_of(sides[direction])]);
    }
  }
  return lonely;
}

}  // namespace

bool has_patterns(const TileModel& model) {
  return model.learnt() || model.n > 1 || model.legend->entries.size() != model.rules.tiles();
}

std::vector<Tile> module_starts(const TileModel& model) {
  const std::vector<Legend::Entry>& entries = model.legend->entries;
  std::vector<Tile> starts;
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    if (tile == 0 || has_patterns(model) || entries[tile].name != entries[tile - 1].name) {
      starts.push_back(tile);
    }
  }
  starts.push_back(model.rules.tiles());
  return starts;
}

std::vector<bool> largest_family(const TileModel& model, const std::vector<bool>& counted) {
  const Tile tiles = model.rules.tiles();
  Groups groups(tiles);
  for (const Relation& relation : model.rules.relations) {
    // A socket's tiles are joined once, and then each of its owners to the first of them.
    const Relation::Way& way = relation.way(false);
    std::vector<std::optional<Tile>> owners(way.accepts.size());
    for (Tile tile = 0; tile < tiles; ++tile) {
      std::optional<Tile>& owner = owners[way.socket[tile]];
      if (counted[tile] && owner) {
        groups.join(tile, *owner);
      } else if (counted[tile]) {
        for (const Tile other : way.accepts[way.socket[tile]]) {
          if (counted[other]) {
            groups.join(tile, other);
            owner = tile;
          }
        }
      }
    }
  }
  const std::vector<Tile> starts = module_starts(model);
  std::map<std::size_t, std::set<Tile>> modules;
  for (Tile tile = 0; tile < tiles; ++tile) {
    if (counted[tile]) {
      modules[groups.find(tile)].insert(*std::ranges::upper_bound(starts, tile));
    }
  }
  const auto largest = std::ranges::max_element(
      modules, {}, [](const auto& family) { return family.second.size(); });
  std::vector<bool> members(tiles);
  for (Tile tile = 0; tile < tiles; ++tile) {
    members[tile] = counted[tile] && groups.find(tile) == largest->first;
  }
  return members;
}

std::vector<std::string> findings_of(const TileModel& laid) {
  std::vector<std::string> findings = laid.notes;
  const TileModel& model = as_drawn(laid);
  if (model.learnt() && !model.ground && model.borders.empty()) {
    const std::vector<bool> alive =
        survival_of(model.rules, std::vector(model.rules.tiles(), true)).alive;
    if (const auto count = std::count(alive.begin(), alive.end(), true);
        10 * count < std::ssize(alive)) {
      findings.push_back(
          fmt::format("Only {} of the {} patterns can lie away from a border, so large maps will "
                      "be plain. Try a smaller --n or a larger sample.",
                      count, alive.size()));
    }
  }
  // A kit has said what it leaves out.
  if (model.learnt() || model.legend->kit) {
    return findings;
  }
  const std::vector<Legend::Entry>& entries = model.legend->entries;
  const std::vector<bool> in_family = largest_family(model, std::vector(entries.size(), true));
  std::vector<std::string_view> apart;
  for (Tile first = 0, end = 0; first < entries.size(); first = end) {
    // A module that fits in one of its orientations may well be meant to fit in no other.
    bool fits = false;
    bool mixes = false;
    for (; end < entries.size() && entries[end].name == entries[first].name; ++end) {
      fits = fits || lonely_sides(model, end).empty();
      mixes = mixes || in_family[end];
    }
    if (!fits) {
      findings.push_back(fmt::format("No tile fits \"{}\" on these sides: {}.", entries[first].name,
                                     fmt::join(lonely_sides(model, first), ", ")));
    } else if (!mixes) {
      apart.emplace_back(entries[first].name);
    }
  }
  if (!apart.empty()) {
    const auto member = std::ranges::find(in_family, true) - in_family.begin();
    findings.push_back(
        fmt::format("No map can have both \"{}\" and any of: {}. Compare their sockets or edges.",
                    entries[static_cast<std::size_t>(member)].name, listed(apart)));
  }
  return findings;
}

}  // namespace holm
