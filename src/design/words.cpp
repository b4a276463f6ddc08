#include "design/words.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "holm/kit.hpp"
#include "holm/surface.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "tileset/pairs.hpp"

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

bool in_rows(const TileMap& map) { return !map.surface || map.surface->in_rows(); }

/// The side of an entry that a side of its cell is.
Side side_of(const TileMap& map, std::size_t entry, std::size_t side) {
  if (!map.surface) {
    return sides_by_direction(map.cube)[side];
  }
  const auto level = static_cast<std::size_t>(map.surface->sides());
  return side < level ? shape_of(*map.legend, entry).side(side)
                      : std::array{Side::kUp, Side::kDown}.at(side - level);
}

bool edge_has(const Legend& legend, std::size_t entry, Side side, Rgba colour) {
  const std::span<const Rgba> pixels = legend.atlas.picture(entry);
  const Image image{legend.atlas.width, legend.atlas.height, {pixels.begin(), pixels.end()}};
  return is_level(side) &&
         std::ranges::any_of(
             read_edge(image, shape_of(legend, entry), side, image.width), [&](std::uint32_t bits) {
               return look_alike(Rgba::from_bits(bits), colour, kDefaultEdgeTolerance);
             });
}

std::string socket_of(const TileMap& map, std::size_t entry, std::size_t side) {
  if (const Kit* const kit = map.legend->kit.get()) {
    return kit->socket_name(kit->tiles[entry].sockets[index_of(side_of(map, entry, side))]);
  }
  const std::vector<std::string>& sockets = map.legend->entries[entry].sockets;
  return side < sockets.size() ? sockets[side] : "";
}

/// For each cell of a layer, how light a picture is that is stretched over the map from above.
std::vector<float> shades_of(const TileMap& map, const Raster& picture) {
  const auto width = static_cast<std::size_t>(map.size.width);
  const Faces faces = in_rows(map) ? Faces() : map.surface->faces();
  if (!in_rows(map) && faces.size() == 0) {
    fail("a graph has no shape to lay a picture over.");
  }
  Box box;
  std::ranges::for_each(faces.points, [&](Vec3 point) { box.add(point); });
  const auto pixel = [](double at, double length, std::size_t pixels) {
    return length > 0
               ? std::min(pixels - 1,
                          static_cast<std::size_t>(at / length * static_cast<double>(pixels)))
               : 0;
  };
  std::vector<float> shades;
  for (Cell cell = 0; cell < width * map.rows(); ++cell) {
    const std::size_t row = cell / width;
    Vec3 at{static_cast<float>(cell % width) + 0.5F, 0, static_cast<float>(row) + 0.5F};
    Vec3 extent{static_cast<float>(width), 0, static_cast<float>(map.rows())};
    if (!in_rows(map)) {
      at = faces.middle(cell) - box.low;
      extent = box.extent();
    }
    shades.push_back(picture.at(pixel(std::max(0.0F, at.x), extent.x, picture.width),
                                pixel(std::max(0.0F, at.z), extent.z, picture.height)));
  }
  return shades;
}

std::optional<Position> position_in(std::string_view text, const TileMap& map) {
  const std::vector<std::string_view> parts = split(text, ',');
  const Position lengths{map.size.width, map.size.height, map.size.depth};
  Position position{};
  if (!std::ranges::all_of(
          parts, [](std::string_view part) { return parse_number<int>(part).has_value(); })) {
    return std::nullopt;
  }
  const std::size_t form = (map.cube ? 1U : 0U) + (in_rows(map) ? 2U : 0U);
  if (parts.size() != 1 + form / 2 + form % 2) {
    fail("a cell is written {}.", names("as its number", "NUMBER,STOREY, at each end of a range",
                                        "X,Y", "X,Y,Z, where Y is up")[form]);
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
    if (in_rows(map) || !is_level(side)) {
      places.push_back(face);
    }
    if (in_rows(map) && is_level(side)) {
      places.push_back({"border", face.first, face.last});
    }
    ++direction;
  }
  for (int cell = 0; !in_rows(map) && cell < map.size.width; ++cell) {
    for (int side = 0; side < map.surface->sides_of(static_cast<Cell>(cell)); ++side) {
      if (map.surface->link(static_cast<Cell>(cell), side).cell == kNoCell) {
        places.push_back({"border", {cell, 0, 0}, {cell, far[1], 0}});
      }
    }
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
    unknown(in_rows(map) ? "place (X,Y, X0,Y0:X1,Y1, a name or a .png)"
                         : "place (a cell's number, FIRST:LAST, a name or a .png)",
            text, known);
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

std::vector<std::uint16_t> exits_named(const TileMap& map, std::string_view text) {
  const Legend& legend = *map.legend;
  const std::optional<Rgba> colour =
      text.starts_with('#') && !legend.kit ? std::optional(parse_colour(text)) : std::nullopt;
  const std::size_t sides =
      static_cast<std::size_t>(map.surface ? map.surface->sides() : 4) + (map.cube ? 2 : 0);
  std::vector<std::uint16_t> exits(legend.entries.size());
  std::set<std::string, std::less<>> known;
  for (std::size_t index = 0; index < exits.size() * sides; ++index) {
    const std::size_t entry = index / sides;
    const std::string socket = socket_of(map, entry, index % sides);
    const std::vector<std::string_view> own = words(socket);
    std::ranges::for_each(own, [&](std::string_view word) { known.emplace(word); });
    if (colour ? edge_has(legend, entry, side_of(map, entry, index % sides), *colour)
               : std::ranges::find_first_of(own, split(text, ',')) != own.end()) {
      exits[entry] |= static_cast<std::uint16_t>(Design::Paths::kWalkable | 1U << index % sides);
    }
  }
  if (std::ranges::max(exits) == 0) {
    unknown("word of a socket, or colour on an edge,", text, {known.begin(), known.end()});
  }
  return exits;
}

std::vector<float> zone_named(const TileMap& map, const DesignInputs& inputs,
                              std::string_view text) {
  text = trim(text);
  const bool rest = lower(text).starts_with("not ");
  text = trim(text.substr(rest ? 4 : 0));
  const auto width = static_cast<std::size_t>(map.size.width);
  std::vector<float> zone(width * map.layers() * map.rows());
  if ((lower(text).ends_with(".png") || (inputs.layers && text.starts_with('@'))) &&
      inputs.picture) {
    const std::vector<float> shades = shades_of(map, inputs.picture(std::string(text)));
    for (std::size_t cell = 0; cell < zone.size(); ++cell) {
      zone[cell] = shades[cell % width + width * (cell / width / map.layers())];
    }
  } else {
    const Grid grid = box_of(map);
    for (const Draft::Place& box : boxes_named(map, inputs, text)) {
      const auto low = [&](std::size_t axis) { return std::min(box.first[axis], box.last[axis]); };
      const auto length = [&](std::size_t axis) {
        return std::abs(box.first[axis] - box.last[axis]) + 1;
      };
      for (int row = 0; row < length(1) * length(2); ++row) {
        std::fill_n(&zone[grid.cell_at(low(0), low(1) + row % length(1), low(2) + row / length(1))],
                    length(0), 1.0F);
      }
    }
  }
  if (rest) {
    std::ranges::transform(zone, zone.begin(), [](float inside) { return 1 - inside; });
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
