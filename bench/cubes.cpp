#include "cubes.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>

#include "base/fail.hpp"

namespace holm::bench {
namespace {

using Path = std::filesystem::path;

constexpr Size kSize{40, 10, 40};

struct Example {
  Grid grid;
  std::vector<Tile> labels;
};

/// Three lines of prose; the width, depth and height; then the layers from the bottom up, each with
/// a row for every x. What follows, the labels' meshes, is ignored.
Example read_example(const Path& path) {
  std::ifstream file(path);
  std::string prose;
  for (int line = 0; line < 3; ++line) {
    std::getline(file, prose);
  }
  Size size;
  if (!(file >> size.width >> size.depth >> size.height)) {
    fail("Three lengths cannot be read from line 4.");
  }
  const Grid grid = Grid::cube(size);
  std::vector<Tile> labels(grid.cells());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (int z = 0; z < size.depth; ++z) {
        Tile& label = labels[grid.cell_at(x, y, z)];
        if (!(file >> label) || label >= kMaxTiles) {
          fail("The label at {},{},{} is missing or too large.", x, y, z);
        }
      }
    }
  }
  return {grid, std::move(labels)};
}

/// The pairs that occur in the example, unturned. Every label up to the greatest has weight 1.
Rules learn_pairs(const Example& example) {
  Rules rules;
  rules.weights.assign(std::ranges::max(example.labels) + 1, 1);
  for (const int side : {0, 2, 4}) {
    std::set<std::pair<Tile, Tile>> seen;
    for (Cell cell = 0; cell < example.grid.cells(); ++cell) {
      if (const Cell next = example.grid.link(cell, side).cell; next != kNoCell) {
        seen.emplace(example.labels[cell], example.labels[next]);
      }
    }
    rules.relations.push_back(
        Relation::from_pairs(rules.tiles(), [&](Tile a, Tile b) { return seen.contains({a, b}); }));
  }
  return rules;
}

/// Fills layer `y` with the label at that height in the example's first column, or with empty space
/// above the example.
Pin pin_layer(const Grid& grid, const Example& example, int y) {
  const bool inside = y < example.grid.size().height;
  Pin pin{{}, {inside ? example.labels[example.grid.cell_at(0, y, 0)] : kEmpty}};
  for (int z = 0; z < grid.size().depth; ++z) {
    for (int x = 0; x < grid.size().width; ++x) {
      pin.cells.push_back(grid.cell_at(x, y, z));
    }
  }
  return pin;
}

}  // namespace

std::vector<CubeCase> cube_cases() {
  const Path samples = Path(HOLM_DATA) / "model-synthesis/merrell42/samples";
  if (!std::filesystem::exists(samples)) {
    return {};
  }
  const Grid grid = Grid::cube(kSize);
  std::vector<CubeCase> cases;
  for (const std::string name : {"mountain", "canyon", "castle", "city lights"}) {
    const Path path = samples / (name + ".txt");
    const Example example = at_place(path.string(), [&] { return read_example(path); });
    // The four walls are free.
    std::vector pins{pin_layer(grid, example, 0), pin_layer(grid, example, kSize.height - 1)};
    cases.push_back({name, {grid, learn_pairs(example), std::move(pins)}});
  }
  return cases;
}

}  // namespace holm::bench
