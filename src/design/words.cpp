#include "design/words.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "mesh/colour.hpp"
#include "tileset/sides.hpp"

namespace holm::design {
namespace {

using Position = std::array<int, 3>;

bool add_matches(const Legend& legend, std::string_view name, bool wildcards, Entries& entries) {
  const auto is = [&](const std::string& own) {
    return own == name || (own.size() > 1 && lower(own) == lower(name)) ||
           (wildcards && matches(name, own));
  };
  bool found = false;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Legend::Entry& entry = legend.entries[index];
    if (is(entry.name) || legend.label(index) == name || std::ranges::any_of(entry.tags, is)) {
      entries[index] = true;
      found = true;
    }
  }
  return found;
}

/// If the text is nothing but the legend's characters.
bool add_characters(const Legend& legend, std::string_view text, Entries& entries) {
  Entries found = entries;
  while (!text.empty()) {
    const auto entry = std::ranges::find_if(
        legend.entries, [&](const Legend::Entry& one) { return text.starts_with(one.name); });
    if (entry == legend.entries.end()) {
      return false;
    }
    found[static_cast<std::size_t>(entry - legend.entries.begin())] = true;
    text.remove_prefix(entry->name.size());
  }
  entries = found;
  return true;
}

[[noreturn]] void unknown(std::string_view what, std::string_view name,
                          const std::set<std::string_view>& known) {
  fail("no {} is \"{}\". {}", what, name, suggest(name, std::vector(known.begin(), known.end())));
}

/// By direction: +x, -x, +y and -y, where y runs south.
bool edge_has(const Atlas& atlas, std::size_t entry, unsigned side, Rgba colour) {
  constexpr int kTolerance = 16;
  const std::size_t length = side < 2 ? atlas.height : atlas.width;
  for (std::size_t along = 0; along < length; ++along) {
    const std::array pixels{along * atlas.width + atlas.width - 1, along * atlas.width,
                            (atlas.height - 1) * atlas.width + along, along};
    if (look_alike(atlas.picture(entry)[pixels[side]], colour, kTolerance)) {
      return true;
    }
  }
  return false;
}

std::optional<Position> position_in(std::string_view text, const TileMap& map) {
  const std::vector<std::string_view> parts = split(text, ',');
  const Position lengths{map.size.width, map.size.height, map.size.depth};
  Position position{};
  if (!std::ranges::all_of(
          parts, [](std::string_view part) { return parse_number<int>(part).has_value(); })) {
    return std::nullopt;
  }
  if (parts.size() != (map.cube ? 3 : 2)) {
    fail("a cell is written {}.", map.cube ? "X,Y,Z, where Y is up" : "X,Y");
  }
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const int given = parse_number<int>(parts[axis]).value_or(0);
    position[axis] = given < 0 ? given + lengths[axis] : given;
    if (position[axis] < 0 || position[axis] >= lengths[axis]) {
      fail("{} is outside the map of {}x{}{}. Cells count from 0, or from -1 at the far end.",
           trim(text), lengths[0], lengths[1], map.cube ? fmt::format("x{}", lengths[2]) : "");
    }
  }
  return position;
}

/// The boxes that a name stands for.
std::vector<Draft::Place> boxes_named(const TileMap& map, const DesignInputs& inputs,
                                      std::string_view text) {
  const std::vector<std::string_view> corners = split(text, ':');
  if (const auto first = position_in(corners.front(), map), last = position_in(corners.back(), map);
      first && last && corners.size() <= 2) {
    return {{"", *first, *last}};
  }
  const Position far{map.size.width - 1, map.size.height - 1, map.size.depth - 1};
  std::vector<Draft::Place> places =
      inputs.start ? inputs.start->places : std::vector<Draft::Place>();
  places.push_back({"all", {}, far});
  for (std::size_t direction = 0; const Side side : sides_by_direction(map.cube)) {
    Draft::Place face{std::string(kSideNames[index_of(side)]), {}, far};
    face.first[direction / 2] = face.last[direction / 2] =
        direction % 2 == 0 ? far[direction / 2] : 0;
    places.push_back(face);
    if (is_level(side)) {
      places.push_back({"border", face.first, face.last});
    }
    ++direction;
  }
  std::set<std::string_view> known;
  std::vector<Draft::Place> boxes;
  for (const Draft::Place& place : places) {
    known.insert(place.name);
    if (lower(place.name) == lower(text)) {
      boxes.push_back(place);
    }
  }
  if (boxes.empty()) {
    unknown("place (X,Y, X0,Y0:X1,Y1, a name or a .png)", text, known);
  }
  return boxes;
}

}  // namespace

Entries entries_named(const Legend& legend, std::string_view text) {
  Entries entries(legend.entries.size());
  if (trim(text).empty() && text != " ") {
    fail("it names no tile.");
  }
  if (add_matches(legend, text, false, entries)) {
    return entries;
  }
  if (legend.kind == Legend::Kind::kCharacters && add_characters(legend, text, entries)) {
    return entries;
  }
  for (const std::string_view name : split(text, ',')) {
    if (!add_matches(legend, trim(name), false, entries) &&
        !add_matches(legend, trim(name), true, entries)) {
      std::set<std::string_view> known;
      for (const Legend::Entry& entry : legend.entries) {
        known.insert(entry.name);
        known.insert(entry.tags.begin(), entry.tags.end());
      }
      unknown("tile or tag", trim(name), known);
    }
  }
  return entries;
}

std::vector<std::uint8_t> exits_named(const Legend& legend, bool cube, std::string_view text) {
  const std::optional<Rgba> colour =
      text.starts_with('#') && !cube ? std::optional(parse_colour(text)) : std::nullopt;
  std::vector<std::uint8_t> exits(legend.entries.size());
  std::set<std::string_view> known;
  for (std::size_t index = 0; index < exits.size(); ++index) {
    const std::vector<std::string>& sockets = legend.entries[index].sockets;
    for (unsigned side = 0; side < (cube ? 6 : 4); ++side) {
      const std::vector<std::string_view> own =
          side < sockets.size() ? words(sockets[side]) : std::vector<std::string_view>();
      known.insert(own.begin(), own.end());
      if (colour ? edge_has(legend.atlas, index, side, *colour)
                 : std::ranges::count(own, text) > 0) {
        exits[index] |= static_cast<std::uint8_t>(Design::Paths::kWalkable | 1U << side);
      }
    }
  }
  if (std::ranges::max(exits) == 0) {
    unknown("word of a socket, or colour on an edge,", text, known);
  }
  return exits;
}

std::vector<float> zone_named(const TileMap& map, const DesignInputs& inputs,
                              std::string_view text) {
  text = trim(text);
  const bool rest = lower(text).starts_with("not ");
  text = trim(text.substr(rest ? 4 : 0));
  const bool is_picture = lower(text).ends_with(".png") && inputs.picture;
  const Raster picture = is_picture ? inputs.picture(std::string(text)) : Raster();
  const std::vector<Draft::Place> boxes =
      is_picture ? std::vector<Draft::Place>() : boxes_named(map, inputs, text);
  std::vector<float> zone;
  const auto width = static_cast<std::size_t>(map.size.width);
  for (std::size_t cell = 0; cell < width * map.layers() * map.rows(); ++cell) {
    const auto row = static_cast<int>(cell / width);
    const Position at{static_cast<int>(cell % width), row % map.size.height, row / map.size.height};
    const auto holds = [&](const Draft::Place& box) {
      const auto within = [&](std::size_t axis) {
        return at[axis] >= std::min(box.first[axis], box.last[axis]) &&
               at[axis] <= std::max(box.first[axis], box.last[axis]);
      };
      return within(0) && within(1) && within(2);
    };
    // A picture is stretched over the map, as seen from above.
    const auto pixel = [](std::size_t index, std::size_t cells, std::size_t pixels) {
      return (2 * index + 1) * pixels / (2 * cells);
    };
    const float inside =
        is_picture ? picture.at(pixel(cell % width, width, picture.width),
                                pixel(cell / width / map.layers(), map.rows(), picture.height))
                   : static_cast<float>(std::ranges::any_of(boxes, holds));
    zone.push_back(rest ? 1 - inside : inside);
  }
  return zone;
}

std::vector<Cell> cells_in(std::span<const float> zone) {
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < zone.size(); ++cell) {
    if (zone[cell] > 0.5F) {
      cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace holm::design
