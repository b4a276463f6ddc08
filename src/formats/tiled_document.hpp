#pragma once

// Tiled's files as trees of elements. JSON is turned into the XML that says the same, so all that
// follows knows one form.

#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/xml.hpp"

namespace holm {

/// Of elements within elements.
inline constexpr int kDeepestTiledNesting = 100;

/// Reads a `map` or a `tileset` in either syntax, and makes the paths in it absolute.
std::shared_ptr<XmlFile> open_tiled(const Path& path, std::string_view root_name);

/// Rewrites absolute paths as seen from a file at `path`.
void make_paths_relative(pugi::xml_node root, const Path& path);

/// Absolute, with `..` taken away by its spelling, as Tiled does.
Path full_path(const Path& path);

/// The elements under `root`, in the file's order.
std::vector<pugi::xml_node> elements_under(pugi::xml_node root);

inline bool is_named(pugi::xml_node node, std::string_view name) { return node.name() == name; }

/// Replaces the attribute, or adds it.
template <typename Value>
void set_attribute(pugi::xml_node node, const char* name, Value value) {
  (node.attribute(name).empty() ? node.append_attribute(name) : node.attribute(name))
      .set_value(value);
}

/// A whole number from `least` to `most`; `usual` if the attribute is absent.
int whole_attribute(pugi::xml_node node, const char* name, int usual, int least,
                    int most = 1 << 24);

/// A finite number.
double real_attribute(pugi::xml_node node, const char* name, double usual);

/// The `count` tile ids of a `data` element, or of one of its chunks.
std::vector<std::uint32_t> decode_gids(pugi::xml_node data, pugi::xml_node holder,
                                       std::size_t count);

/// `map` or `tileset` if this is one of Tiled's JSON files, and otherwise empty.
std::string_view tiled_json_kind(const Path& path);

std::shared_ptr<XmlFile> read_tiled_json(const Path& path, std::string_view root_name);

/// Its layers' data must be CSV.
std::string tiled_json_of(pugi::xml_node map);

/// The elements that JSON gathers in a list, and that list's key.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kTiledLists{{
    {"tileset", "tilesets"},
    {"tile", "tiles"},
    {"object", "objects"},
    {"chunk", "chunks"},
    {"frame", "animation"},
    {"wangset", "wangsets"},
    {"wangcolor", "colors"},
    {"wangtile", "wangtiles"},
}};

/// The attributes of an `image`, and their keys in its parent's JSON.
inline constexpr std::array<std::pair<const char*, const char*>, 4> kTiledImageKeys{{
    {"source", "image"},
    {"width", "imagewidth"},
    {"height", "imageheight"},
    {"trans", "transparentcolor"},
}};

}  // namespace holm
