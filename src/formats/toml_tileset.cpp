// Holm's own tile sets; docs/tile-sets.md describes the format.

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "formats/tileset_readers.hpp"
#include "formats/toml_rules.hpp"
#include "tileset/sides.hpp"

namespace holm {
namespace {

void read_switches(const TomlTable& table, Module& module) {
  table.read({"turn", &module.turn, ""});
  table.read({"mirror", &module.mirror, ""});
}

void read_sockets(const toml::node& node, Lattice lattice, Module& module) {
  const TileShape shape(corners_in(lattice), lattice);
  std::vector<Side> sides;
  std::ranges::copy_if(sides_by_direction(true, lattice), std::back_inserter(sides),
                       [&](Side side) { return shape.has(side); });
  if (node.is_string()) {
    module.fit = Module::Fit::kSockets;
    for (const Side side : sides) {
      module.sockets[index_of(side)] = is_level(side) ? node.as_string()->get() : "";
    }
    return;
  }
  if (!node.is_table()) {
    fail(
        R"({}: sockets must be text in quotes, or a table such as {{ north = "a", sides = "b" }}.)",
        place_of(node));
  }
  std::vector<std::string_view> keys{"sides"};
  std::ranges::transform(sides, std::back_inserter(keys),
                         [](Side side) { return kSideNames[index_of(side)]; });
  if (node.as_table()->contains("north") && node.as_table()->contains("east") &&
      std::ranges::count(keys, "north") + std::ranges::count(keys, "east") < 2) {
    fail(
        "{}: this tile is a square, and the grid's cells are not. Squares lie on --grid square, "
        "irregular or a mesh of quads.",
        place_of(node));
  }
  if (node.as_table()->contains("north-east") && std::ranges::count(keys, "north-east") == 0) {
    fail(
        R"({}: this tile is no square. Put shape = "hexagon", "flat-hexagon" or "triangle" at the top of the file.)",
        place_of(node));
  }
  const TomlTable table(node, keys);
  const std::optional<std::string> level_sides = table.text("sides");
  std::vector<std::string_view> missing;
  for (const Side side : sides) {
    std::optional<std::string> socket = table.text(kSideNames[index_of(side)]);
    if (!socket && is_level(side)) {
      socket = level_sides;
      if (!socket) {
        missing.push_back(kSideNames[index_of(side)]);
      }
    }
    module.sockets[index_of(side)] = socket.value_or("");
  }
  if (missing.empty()) {
    module.fit = Module::Fit::kSockets;
  } else if (missing.size() < shape.corners) {
    fail("{}: \"{}\" has no socket on: {}. Give all, or none to compare edge pixels.",
         table.place(), module.name, fmt::join(missing, ", "));
  }
}

/// Finds each tile's picture: a file of its own, or a cell of the sheet.
class Pictures {
 public:
  Pictures(const TomlTable& top, Path folder, ImageLoader& images)
      : folder_(std::move(folder)), images_(&images), size_(top.pair("tile-size", 1)) {
    if (const std::optional<std::string> name = top.text("sheet")) {
      sheet_ = at_place(place_of(*top.find("sheet")),
                        [&] { return images.load(resolve(folder_, *name)); });
    }
  }

  Image of(const TomlTable& tile, const std::string& name) {
    const std::optional<std::string> file = tile.text("image");
    const auto at = tile.pair("at", 0);
    return at_place(tile.place(), [&] {
      if (at && file) {
        fail("\"{}\" has both an image and a place on the sheet.", name);
      }
      return images_->keep(at ? from_sheet((*at)[0], (*at)[1])
                              : images_->load(resolve(folder_, file.value_or(name + ".png"))));
    });
  }

 private:
  [[nodiscard]] Image from_sheet(std::size_t column, std::size_t row) const {
    if (!sheet_ || !size_) {
      fail(R"("at" needs "sheet" and "tile-size" at the top of the file.)");
    }
    const auto [width, height] = *size_;
    if (sheet_->width % width != 0 || sheet_->height % height != 0) {
      fail("the sheet is {}x{}, which is not a whole number of {}x{} tiles with no gaps.",
           sheet_->width, sheet_->height, width, height);
    }
    if (column >= sheet_->width / width || row >= sheet_->height / height) {
      fail("[{}, {}] is off the sheet, which has {} columns and {} rows, counted from 0.", column,
           row, sheet_->width / width, sheet_->height / height);
    }
    return cropped(*sheet_, column * width, row * height, width, height);
  }

  Path folder_;
  ImageLoader* images_;
  std::optional<std::array<std::size_t, 2>> size_;
  std::optional<Image> sheet_;
};

Module read_module(const TomlTable& table, Module module, Pictures& pictures, SurfaceKind surface,
                   std::optional<Lattice>& lattice) {
  module.origin = table.place();
  const Path image = resolve({}, table.text("image").value_or(""));
  module.name = trim(table.text("name").value_or(image.stem().string()));
  if (module.name.empty()) {
    fail("{}: a tile needs a name, or an image to take one from.", module.origin);
  }
  module.weight = table.number("weight").value_or(module.weight);
  read_switches(table, module);
  module.images.push_back(pictures.of(table, module.name));
  const Lattice shape = lattice.value_or(lattice_for(surface, module.images.front()));
  lattice = shape;
  if (const toml::node* const sockets = table.find("sockets")) {
    read_sockets(*sockets, shape, module);
  }
  if (const toml::node* const tags = table.find("tags")) {
    module.tags = texts_of(*tags, "tags");
  }

  return module;
}

}  // namespace

Tileset read_toml_tileset(const Path& path, TilesetParams& params, ImageLoader& images) {
  const toml::table document = parse_toml(path);
  check_version(document);
  const TomlTable top(document,
                      names("version", "shape", "turn", "mirror", "edge-tolerance", "edge-samples",
                            "sheet", "tile-size", "tile", "allow", "deny", "subsets"));
  Params settable = describe(params);
  std::erase_if(settable, [](const Param& param) { return !param.name.starts_with("edge-"); });
  read_unset(top, settable);
  Module usual;
  read_switches(top, usual);
  Pictures pictures(top, path.parent_path(), images);

  std::optional<Lattice> lattice;
  if (top.find("shape") != nullptr) {
    static constexpr auto kShapes = names("square", "hexagon", "flat-hexagon", "triangle");
    top.read({"shape", Choice(&lattice.emplace(), kShapes), ""});
  }
  Tileset tileset;
  for (const TomlTable& table : top.tables(
           "tile", names("name", "image", "at", "weight", "turn", "mirror", "sockets", "tags"))) {
    tileset.modules.push_back(read_module(table, usual, pictures, params.surface, lattice));
  }
  tileset.lattice = lattice.value_or(Lattice::kSquares);
  tileset.rules = read_rules(top);
  tileset.subsets = read_subsets(top);
  return tileset;
}

}  // namespace holm
