#include "formats/tiled_set.hpp"

#include <algorithm>

#include "field/image_ops.hpp"
#include "formats/images.hpp"

namespace holm {
namespace {

constexpr std::size_t kMostTiles = std::size_t{1} << 20U;
constexpr std::size_t kMostPixels = std::size_t{1} << 27U;

std::size_t length_of(pugi::xml_node node, const char* name, std::size_t usual, int least) {
  return static_cast<std::size_t>(whole_attribute(node, name, static_cast<int>(usual), least));
}

std::uint32_t id_of(pugi::xml_node node, const char* name) {
  return static_cast<std::uint32_t>(whole_attribute(node, name, -1, 0));
}

double probability_of(pugi::xml_node node) {
  const double probability = real_attribute(node, "probability", 1);
  if (probability < 0) {
    fail("a probability of {} is below 0.", probability);
  }
  return probability;
}

void cut_sheet(TiledSet& set, std::vector<Path>& files) {
  const Image sheet = load_tiled_image(set.node.child("image"), files);
  const std::size_t width = length_of(set.node, "tilewidth", 0, 1);
  const std::size_t height = length_of(set.node, "tileheight", 0, 1);
  const std::size_t margin = length_of(set.node, "margin", 0, 0);
  const std::size_t spacing = length_of(set.node, "spacing", 0, 0);
  for (std::size_t y = margin; y + height <= sheet.height; y += height + spacing) {
    for (std::size_t x = margin; x + width <= sheet.width; x += width + spacing) {
      const auto id = static_cast<std::uint32_t>(set.tiles.size());
      if (id == kMostTiles) {
        fail("the set has more than {} tiles.", kMostTiles);
      }
      set.tiles[id].image = cropped(sheet, x, y, width, height);
    }
  }
}

/// The picture of a tile in a collection, which may be a part of `whole`.
Image part_of(const Image& whole, pugi::xml_node tile) {
  const std::size_t x = length_of(tile, "x", 0, 0);
  const std::size_t y = length_of(tile, "y", 0, 0);
  const std::size_t width = length_of(tile, "width", whole.width, 1);
  const std::size_t height = length_of(tile, "height", whole.height, 1);
  if (x + width > whole.width || y + height > whole.height) {
    fail("the tile reaches outside its picture of {}x{}.", whole.width, whole.height);
  }
  return cropped(whole, x, y, width, height);
}

void describe_tile(pugi::xml_node node, TiledSet::Tile& tile) {
  tile.probability = probability_of(node);
  for (const char* const key : {"class", "type"}) {
    if (const std::string_view name = node.attribute(key).value(); !name.empty()) {
      tile.tags.emplace_back(name);
    }
  }
  for (const pugi::xml_node property : node.child("properties").children("property")) {
    if (property.attribute("type").value() == std::string_view("bool") &&
        property.attribute("value").as_bool()) {
      tile.tags.emplace_back(property.attribute("name").value());
    }
  }
  if (const pugi::xml_node frame = node.child("animation").child("frame"); !frame.empty()) {
    tile.first_frame = id_of(frame, "tileid");
  }
}

void read_tiles(TiledSet& set, std::vector<Path>& files) {
  std::string source;
  Image whole;
  std::size_t pixels = 0;
  for (const pugi::xml_node node : set.node.children("tile")) {
    at_place(set.file->place(node), [&] {
      const std::uint32_t id = id_of(node, "id");
      if (const pugi::xml_node image = node.child("image"); !image.empty()) {
        if (source.empty() || source != image.attribute("source").value()) {
          whole = load_tiled_image(image, files);
          source = image.attribute("source").value();
        }
        set.tiles[id].image = part_of(whole, node);
        pixels += set.tiles[id].image.pixels.size();
      }
      if (pixels > kMostPixels) {
        fail("the tiles have more than {} pixels in all.", kMostPixels);
      }
      if (const auto tile = set.tiles.find(id); tile != set.tiles.end()) {
        describe_tile(node, tile->second);
      }
    });
  }
}

WangId parse_wang_id(std::string_view text, std::size_t colours) {
  const std::vector<std::string_view> fields = split(text, ',');
  WangId id{};
  for (std::size_t place = 0; place < id.size(); ++place) {
    id[place] = fields.size() == id.size()
                    ? parse_number<std::size_t>(fields[place]).value_or(colours)
                    : colours;
    if (id[place] >= colours) {
      fail("the wangid \"{}\" is not eight numbers from 0 to {}.", text, colours - 1);
    }
  }
  return id;
}

/// The Wang id of a tile's `terrain`: four corners in rows, counted from 0, and empty for none.
std::string wang_id_of_terrain(std::string_view text) {
  std::vector<std::size_t> corners;
  for (const std::string_view field : split(text, ',')) {
    const std::optional<std::uint16_t> terrain = parse_number<std::uint16_t>(field);
    corners.push_back(terrain ? *terrain + 1U : 0U);
  }
  if (corners.size() != 4) {
    fail("the terrain \"{}\" is not four corners.", text);
  }
  return fmt::format("0,{},0,{},0,{},0,{}", corners[1], corners[3], corners[2], corners[0]);
}

/// From a `wangset`, or from the `terraintypes` that Tiled wrote before 1.5.
WangSet read_wang_set(pugi::xml_node node, TiledSet& set) {
  const bool old = is_named(node, "terraintypes");
  WangSet wang{node.attribute("name").as_string("Terrains"), {{"none"}}, {}};
  for (const pugi::xml_node colour : node.children(old ? "terrain" : "wangcolor")) {
    const std::string name = colour.attribute("name").value();
    wang.colours.push_back(
        {name.empty() ? fmt::format("colour{}", wang.colours.size()) : name,
         at_place(set.file->place(colour), [&] { return probability_of(colour); })});
  }
  const auto add = [&](std::uint32_t local, std::string_view text) {
    if (set.tiles.contains(local)) {
      wang.tiles[local] = parse_wang_id(text, wang.colours.size());
    }
  };
  for (const pugi::xml_node entry : node.children("wangtile")) {
    at_place(set.file->place(entry),
             [&] { add(id_of(entry, "tileid"), entry.attribute("wangid").value()); });
  }
  for (const pugi::xml_node tile : set.node.children("tile")) {
    if (const pugi::xml_attribute terrain = tile.attribute("terrain"); old && !terrain.empty()) {
      at_place(set.file->place(tile),
               [&] { add(id_of(tile, "id"), wang_id_of_terrain(terrain.value())); });
    }
  }
  for (const auto& [local, id] : wang.tiles) {
    for (const std::size_t colour : id) {
      if (colour != 0) {
        set.tiles[local].tags.push_back(wang.colours[colour].name);
      }
    }
  }
  return wang;
}

std::shared_ptr<const TiledSet> read_definition(std::shared_ptr<const XmlFile> file,
                                                pugi::xml_node node, const Path& path,
                                                std::vector<Path>& files) {
  auto set = std::make_shared<TiledSet>();
  set->file = std::move(file);
  set->node = node;
  set->path = path;
  set->name = node.attribute("name").value();
  set->fills_cell = node.attribute("tilerendersize").value() == std::string_view("grid");
  at_place(set->file->place(node), [&] {
    set->offset_x = whole_attribute(node.child("tileoffset"), "x", 0, -(1 << 24));
    set->offset_y = whole_attribute(node.child("tileoffset"), "y", 0, -(1 << 24));
    if (!node.child("image").empty()) {
      cut_sheet(*set, files);
    }
  });
  read_tiles(*set, files);
  for (const pugi::xml_node wang : node.child("wangsets").children("wangset")) {
    // Before Tiled 1.5 there were other elements for colours, and another kind of id.
    if (!wang.child("wangcolor").empty()) {
      set->wang_sets.push_back(read_wang_set(wang, *set));
    }
  }
  if (const pugi::xml_node terrains = node.child("terraintypes"); !terrains.empty()) {
    set->wang_sets.push_back(read_wang_set(terrains, *set));
  }
  return set;
}

}  // namespace

bool TiledSet::same_as(const TiledSet& other) const {
  if (this == &other || (!path.empty() && path == other.path)) {
    return true;
  }
  return name == other.name &&
         std::ranges::equal(tiles, other.tiles, [](const auto& one, const auto& another) {
           return one.first == another.first && one.second.image == another.second.image;
         });
}

Rgba parse_tiled_colour(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  std::uint32_t bits = 0;
  const char* const end = std::to_address(digits.end());
  if ((digits.size() != 6 && digits.size() != 8) ||
      std::from_chars(std::to_address(digits.begin()), end, bits, 16).ptr != end) {
    fail("the colour \"{}\" is not #rrggbb or #aarrggbb.", text);
  }
  bits |= digits.size() == 6 ? 0xff000000U : 0U;
  const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return {channel(16), channel(8), channel(0), channel(24)};
}

Image load_tiled_image(pugi::xml_node image, std::vector<Path>& files) {
  const Path path = image.attribute("source").value();
  if (path.empty()) {
    fail("a picture names no file. Save it as a PNG, and use that.");
  }
  files.push_back(path);
  const std::string bytes = read_file(path);
  Image picture = at_place(path.string(), [&] { return decode_image(bytes); });
  if (const std::string_view clear = image.attribute("trans").value(); !clear.empty()) {
    std::ranges::replace(picture.pixels, parse_tiled_colour(clear), Rgba{});
  }
  return picture;
}

std::shared_ptr<const TiledSet> load_tiled_set(const Path& path, std::vector<Path>& files) {
  files.push_back(path);
  const std::shared_ptr<const XmlFile> file = open_tiled(path, "tileset");
  return read_definition(file, file->root(), full_path(path), files);
}

std::shared_ptr<const TiledSet> read_tiled_set(std::shared_ptr<const XmlFile> file,
                                               pugi::xml_node node, std::vector<Path>& files) {
  const Path source = node.attribute("source").value();
  if (source.empty()) {
    return read_definition(std::move(file), node, {}, files);
  }
  return at_place(file->place(node), [&] { return load_tiled_set(source, files); });
}

}  // namespace holm
