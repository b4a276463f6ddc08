// A designer's rules beside the free solve, and other grids beside squares.

#include <fmt/format.h>

#include <set>

#include "base/fail.hpp"
#include "holm/io.hpp"
#include "holm/verify.hpp"
#include "table.hpp"
#include "tileset/sides.hpp"

namespace holm::bench {
namespace {

void connect_row(const std::string& name, const TileModel& model, const DesignParams& rules) {
  std::vector<std::string> row{name};
  const TileGenerator generator(model);
  for (const int size : {64, 96, 256, 1024}) {
    MapParams map;
    map.size = {size};
    const Design design = design_of(model, map, rules);
    const Designer designer(model, map, design);
    const TileResult first = designer.generate(1);
    if (first.status != Status::kSolved || find_fault(model, first.map, design)) {
      fail("{} has no valid map at {}.", name, size);
    }
    const double free = mean_milliseconds(
        [&](std::uint64_t seed) { return generator.generate(map, seed, on_threads(1)); });
    const double joined =
        mean_milliseconds([&](std::uint64_t seed) { return designer.generate(seed); });
    row.push_back(fmt::format("{} ({} times)", figure(joined), figure(joined / free)));
  }
  print_row(row);
}

/// Every way to give a shape's corners one of some colours, up to about 64 tiles.
Tileset corner_tiles(Lattice lattice, int colours) {
  const TileShape shape(corners_in(lattice), lattice);
  Tileset tileset;
  tileset.lattice = lattice;
  std::set<std::string> seen;
  for (std::string name(shape.corners, '0'); name.back() < '0' + colours;) {
    if (!seen.contains(name) &&
        (shape.corners != 4 || std::set(name.begin(), name.end()).size() < 3 ||
         name[0] == name[1])) {
      Module& module = tileset.modules.emplace_back(Module{name, {Image{1, 1, {Rgba()}}}});
      module.fit = Module::Fit::kSockets;
      for (std::size_t side = 0; side < shape.corners; ++side) {
        const std::size_t clockwise = angle_of(shape.side(side)) < 6 ? 1 : 0;
        module.sockets[index_of(shape.side(side))] = {name[(side + clockwise) % shape.corners], ' ',
                                                      name[(side + 1 - clockwise) % shape.corners]};
        const std::string turned = name.substr(side) + name.substr(0, side);
        seen.insert({turned, {turned.rbegin(), turned.rend()}});
      }
    }
    for (std::size_t digit = 0; ++name[digit] == '0' + colours && digit + 1 < name.size();
         ++digit) {
      name[digit] = '0';
    }
  }
  return tileset;
}

}  // namespace

void compare_rules() {
  const std::filesystem::path examples = HOLM_EXAMPLES;
  const std::filesystem::path reference = std::filesystem::path(HOLM_DATA) / "wfc/mxgmn";
  const auto joining = [](std::vector<std::string> DesignParams::* flag, const std::string& what) {
    DesignParams params;
    params.*flag = {what};
    return params;
  };
  print_head({"Connected, ms", "64", "96", "256", "1024"});
  if (std::filesystem::exists(reference)) {
    for (const std::string name : {"Rooms", "Dungeon", "Cave", "Maze"}) {
      connect_row(name, load_patterns(std::vector{reference / "samples" / (name + ".png")}),
                  joining(&DesignParams::connect, "#ffffff"));
    }
    connect_row("Knots' pipes", load_tileset(reference / "tilesets/Knots.xml"),
                joining(&DesignParams::exits, "#22b14c"));
    connect_row("Circuit's tracks", load_tileset(reference / "tilesets/Circuit.xml"),
                joining(&DesignParams::exits, "#00d07a"));
  }
  connect_row("`dungeon.txt`", load_patterns(std::vector{examples / "samples/dungeon.txt"}),
              joining(&DesignParams::connect, ".,+"));
}

void compare_grids() {
  print_head({"Grid", "Tiles", "ns a cell", "Over squares, a cell and side"});
  double squares = 0;
  using enum SurfaceKind;
  for (const auto& [kind, lattice, colours, size] :
       {std::tuple(kSquares, Lattice::kSquares, 3, 128),
        {kHexagons, Lattice::kHexagonRows, 2, 128},
        {kTriangles, Lattice::kTriangles, 4, 128},
        {kSphere, Lattice::kTriangles, 4, 29},
        {kIrregular, Lattice::kSquares, 3, 128}}) {
    TilesetParams params;
    params.surface = kind;
    const TileGenerator generator(compile_tileset(corner_tiles(lattice, colours), params));
    MapParams map;
    map.size = {size};
    const TileMap first = generator.generate(map, 1).map;
    if (const std::optional<std::string> fault = find_fault(generator.model(), first)) {
      fail("{}", *fault);
    }
    const double each =
        1e6 * mean_milliseconds([&](std::uint64_t seed) { return generator.generate(map, seed); }) /
        static_cast<double>(first.cells.size());
    squares = kind == kSquares ? each / 4 : squares;
    print_row({std::string(kSurfaceNames[static_cast<std::size_t>(kind)]),
               std::to_string(generator.model().rules.tiles()), figure(each),
               figure(each / corners_in(lattice) / squares)});
  }
}

}  // namespace holm::bench
