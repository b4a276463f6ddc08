// A map's cells, put into the layers of its frame.

#include <sstream>

#include "formats/tiled_files.hpp"
#include "formats/tiled_geometry.hpp"
#include "formats/tiled_legend.hpp"

namespace holm {
namespace {

/// The CSV of a box of cells whose corner is given from the map's first cell. Outside is blank.
std::string csv_of(const TileMap& map, std::size_t layer, int left, int top, Size size) {
  std::string text;
  for (int y = top; y < top + size.height; ++y) {
    text += '\n';
    for (int x = left; x < left + size.width; ++x) {
      const bool inside = x >= 0 && x < map.size.width && y >= 0 && y < map.size.height;
      text += std::to_string(
          inside ? map.legend->tiled->gid_at(map, static_cast<Cell>(x + y * map.size.width), layer)
                 : 0);
      text += ',';
    }
  }
  text.back() = '\n';
  return text;
}

void add_chunks(const TileMap& map, std::size_t layer, pugi::xml_node data) {
  const TiledFrame& frame = map.legend->tiled->frame;
  for (int y = chunk_start(frame.top); y < frame.top + map.size.height; y += kTiledChunkSide) {
    for (int x = chunk_start(frame.left); x < frame.left + map.size.width; x += kTiledChunkSide) {
      const std::string text =
          csv_of(map, layer, x - frame.left, y - frame.top, {kTiledChunkSide, kTiledChunkSide, 1});
      if (text.find_first_not_of("0,\n") != std::string::npos) {
        const pugi::xml_node chunk = data.append_child("chunk");
        set_attribute(chunk, "x", x);
        set_attribute(chunk, "y", y);
        set_attribute(chunk, "width", kTiledChunkSide);
        set_attribute(chunk, "height", kTiledChunkSide);
        chunk.text().set(text.c_str());
      }
    }
  }
}

}  // namespace

std::string tiled_text(const TileMap& map, const Path& path) {
  const TiledFrame& frame = map.legend->tiled->frame;
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  pugi::xml_node root = document.append_copy(frame.root());
  // Its export target would have Tiled overwrite the export of another map.
  root.remove_child("editorsettings");
  const auto set_size = [&](pugi::xml_node node) {
    set_attribute(node, "width", map.size.width);
    set_attribute(node, "height", map.size.height);
  };
  if (!frame.infinite()) {
    set_size(root);
  }
  std::size_t layer = 0;
  for (pugi::xml_node node : elements_under(root)) {
    if (!is_named(node, "layer")) {
      continue;
    }
    set_size(node);
    node.remove_attribute("startx");
    node.remove_attribute("starty");
    const pugi::xml_node data = node.append_child("data");
    set_attribute(data, "encoding", "csv");
    if (frame.infinite()) {
      add_chunks(map, layer, data);
    } else {
      data.text().set(csv_of(map, layer, 0, 0, map.size).c_str());
    }
    ++layer;
  }
  make_paths_relative(root, path);
  if (extension_of(path) == ".tmj") {
    return tiled_json_of(root);
  }
  std::ostringstream text;
  document.save(text, " ", pugi::format_default, pugi::encoding_utf8);
  return std::move(text).str();
}

}  // namespace holm
