#pragma once

#include <map>

#include "formats/tiled_document.hpp"
#include "holm/image.hpp"

namespace holm {

/// Colours from 1, clockwise from the top: top, top-right corner, right and so on. 0 is none.
using WangId = std::array<std::size_t, 8>;

struct WangSet {
  struct Colour {
    std::string name;
    double probability = 1;
  };

  std::string name;
  /// The first stands for no colour.
  std::vector<Colour> colours;
  std::map<std::uint32_t, WangId> tiles;
};

/// One of Tiled's tile sets.
struct TiledSet {
  struct Tile {
    Image image;
    std::vector<std::string> tags{};
    double probability = 1;
    /// The tile whose picture a still map shows, if this one is animated.
    std::optional<std::uint32_t> first_frame{};
  };

  /// Holds `node`.
  std::shared_ptr<const XmlFile> file;
  pugi::xml_node node;
  /// Empty if the set is embedded in a map.
  Path path;
  std::string name;
  int offset_x = 0;
  int offset_y = 0;
  /// Its tiles are drawn at the size of the map's cells.
  bool fills_cell = false;
  std::map<std::uint32_t, Tile> tiles;
  std::vector<WangSet> wang_sets;

  /// Whether they are one file, or have the same name and pictures.
  [[nodiscard]] bool same_as(const TiledSet& other) const;
};

/// The set that a map's `tileset` element holds or names. Adds what it reads to `files`.
std::shared_ptr<const TiledSet> read_tiled_set(std::shared_ptr<const XmlFile> file,
                                               pugi::xml_node node, std::vector<Path>& files);

std::shared_ptr<const TiledSet> load_tiled_set(const Path& path, std::vector<Path>& files);

/// The picture that an `image` element names, with its transparent colour taken out.
Image load_tiled_image(pugi::xml_node image, std::vector<Path>& files);

/// `#rrggbb` or `#aarrggbb`, with or without the `#`.
Rgba parse_tiled_colour(std::string_view text);

}  // namespace holm
