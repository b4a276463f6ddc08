// A map as CSV, plain text or JSON: rows of a piece of text for each legend entry.

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <numeric>

#include "formats/writers.hpp"
#include "tileset/sides.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

struct Punctuation {
  std::string_view between_cells;
  std::string_view between_rows;
  std::string_view between_layers;
};

template <typename Text>
std::vector<std::string> for_each_entry(const Legend& legend, const Text& text) {
  std::vector<std::string> texts;
  texts.reserve(legend.entries.size());
  for (std::size_t entry = 0; entry < legend.entries.size(); ++entry) {
    texts.push_back(text(entry));
  }
  return texts;
}

void write_cells(const TileMap& map, std::vector<std::string> texts, Punctuation marks,
                 AtomicFile& file) {
  for (std::string& text : texts) {
    text += marks.between_cells;
  }
  std::string line;
  const std::size_t lines = map.layers() * map.rows();
  for (std::size_t index = 0; index < lines && file.keep_going(index, lines); ++index) {
    line.clear();
    if (index > 0) {
      line = index % map.rows() == 0 ? marks.between_layers : marks.between_rows;
    }
    for (const std::uint32_t entry : map.row(index / map.rows(), index % map.rows())) {
      line += texts[entry];
    }
    file.write(std::string_view(line).substr(0, line.size() - marks.between_cells.size()));
  }
}

/// A character for each colour. The darkest is `#` and the lightest `.`, as in a roguelike.
std::vector<std::string> characters_for_colours(const Atlas& atlas) {
  constexpr std::string_view kPlain =
      "+*o=x%@~:-&$?!0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";
  constexpr std::uint32_t kFirstIdeograph = 0x4e00;
  constexpr std::uint32_t kIdeographs = 0x5200;
  constexpr std::uint32_t kSecondPlane = 0x20000;
  std::vector<std::size_t> order(atlas.count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t entry) {
    const Rgba colour = atlas.pixels[entry];
    return std::pair(2 * colour.r + 5 * colour.g + colour.b, entry);
  });
  std::vector<std::string> texts(order.size());
  texts[order.back()] = ".";
  texts[order.front()] = "#";
  for (std::uint32_t rank = 0; rank + 2 < order.size(); ++rank) {
    std::string& text = texts[order[rank + 1]];
    if (rank < kPlain.size()) {
      text = kPlain[rank];
    } else {
      utf8::append((rank < kIdeographs ? kFirstIdeograph : kSecondPlane) + rank,
                   std::back_inserter(text));
    }
  }
  return texts;
}

nlohmann::ordered_json legend_json(const Legend& legend) {
  const auto turns = static_cast<int>(turns_in(legend.lattice));
  auto entries = nlohmann::ordered_json::array();
  for (const Legend::Entry& entry : legend.entries) {
    if (legend.kind == Legend::Kind::kTiles) {
      entries.push_back({{"name", entry.name},
                         {"orientation", entry.orientation},
                         {"turns", entry.orientation % turns},
                         {"mirrored", entry.orientation >= turns}});
    } else {
      entries.push_back(
          {{legend.kind == Legend::Kind::kColours ? "colour" : "character", entry.name}});
    }
  }
  for (std::size_t tile = 0; legend.kit && tile < entries.size(); ++tile) {
    entries[tile]["offset"] = legend.kit->tiles[tile].offset;
    entries[tile]["leads"] = legend.kit->tiles[tile].leads;
  }
  return entries;
}

template <typename Item>
void write_list(std::string_view key, std::size_t count, AtomicFile& file, const Item& item) {
  file.write(fmt::format("\n\"{}\":[", key));
  for (Cell index = 0; index < count; ++index) {
    file.write(fmt::format("{}[{}]", index > 0 ? "," : "", fmt::join(item(index), ",")));
  }
  file.write("],");
}

void write_surface(const TileMap& map, AtomicFile& file) {
  const Surface& surface = *map.surface;
  file.write(fmt::format("\"stacked\":{},\"turn_degrees\":{},", map.cube,
                         360 / turns_in(map.legend->lattice)));
  write_list("neighbours", surface.cells(), file, [&](Cell cell) {
    std::vector<std::string> others;
    for (int side = 0; side < surface.sides_of(cell); ++side) {
      const Cell other = surface.link(cell, side).cell;
      others.push_back(other == kNoCell ? "null" : std::to_string(other));
    }
    return others;
  });
  if (const Faces faces = faces_of(map); faces.size() > 0) {
    write_list("points", faces.points.size(), file, [&](Cell index) {
      return std::array{faces.points[index].x, faces.points[index].y, faces.points[index].z};
    });
    write_list("faces", faces.size(), file, [&](Cell face) { return faces[face]; });
  }
}

}  // namespace

std::string csv_field(std::string text) {
  // A spreadsheet would run this as a formula. One character alone is never that.
  if (text.size() > 1 &&
      std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\r\n") == std::string::npos && text != " ") {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

void write_csv(const TileMap& map, AtomicFile& file) {
  const auto field = [&](std::size_t entry) { return csv_field(map.legend->label(entry)); };
  write_cells(map, for_each_entry(*map.legend, field), {",", "\n", "\n\n"}, file);
  file.write("\n");
}

void write_text(const TileMap& map, AtomicFile& file) {
  const Legend& legend = *map.legend;
  const auto label = [&](std::size_t entry) { return legend.label(entry); };
  write_cells(map,
              legend.kind == Legend::Kind::kColours ? characters_for_colours(legend.atlas)
                                                    : for_each_entry(legend, label),
              {legend.kind == Legend::Kind::kTiles ? ", " : "", "\n", "\n\n"}, file);
  file.write("\n");
}

void write_json(const TileMap& map, AtomicFile& file) {
  const nlohmann::ordered_json head{
      {"format", "holm-tile-map"},
      {"version", 1},
      {"grid", grid_name(*map.legend, map.cube)},
      {"width", map.size.width},
      {"height", map.size.height},
      {"depth", map.size.depth},
      {"wrap", std::vector<bool>(map.wrap.begin(), map.wrap.end() - (map.cube ? 0 : 1))},
      {"legend", legend_json(*map.legend)},
  };
  std::string text = head.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  text.back() = ',';  // The cells follow a row at a time, so that they are never held as JSON.
  file.write(text);
  if (map.surface) {
    write_surface(map, file);
  }
  file.write((map.cube ? "\n\"cells\":[[\n[" : "\n\"cells\":[\n["));
  const auto number = [](std::size_t entry) { return std::to_string(entry); };
  write_cells(map, for_each_entry(*map.legend, number), {",", "],\n[", "]\n],[\n["}, file);
  file.write(map.cube ? "]\n]]}\n" : "]\n]}\n");
}

}  // namespace holm
