#include "cases.hpp"

#include <iostream>

#include "holm/io.hpp"

namespace holm::bench {
namespace {

using Path = std::filesystem::path;

Case overlapping(const Path& path, int size, int n = 3, int symmetry = 8) {
  return {path.stem().string(), size, true, [=] {
            const Sample sample = load_sample(path);
            return learn_patterns({&sample, 1}, {n, symmetry});
          }};
}

void add_tiled(std::vector<Case>& cases, const Path& path, const std::string& subset = "") {
  LoadParams params;
  params.tileset.subset = subset;
  for (const int size : {32, 256}) {
    cases.push_back({path.stem().string() + ' ' + (subset.empty() ? "tiles" : subset), size, false,
                     [=] { return load_tileset(path, params); }});
  }
}

}  // namespace

MapParams Case::params() const {
  MapParams params;
  params.size = {size};
  params.periodic = periodic;
  return params;
}

std::vector<Case> all_cases() {
  const Path reference = Path(HOLM_DATA) / "wfc/mxgmn";
  if (!std::filesystem::exists(reference)) {
    std::cout << "The reference solver's samples are absent, so these are Holm's examples.\n\n";
    const Path examples = HOLM_EXAMPLES;
    std::vector cases{overlapping(examples / "samples/dungeon.png", 48),
                      overlapping(examples / "samples/lagoon.png", 48)};
    add_tiled(cases, examples / "coast/coast.toml");
    return cases;
  }
  const Path samples = reference / "samples";
  std::vector cases{overlapping(samples / "Village.png", 48, 3, 2),
                    overlapping(samples / "Knot.png", 48),
                    overlapping(samples / "Office.png", 48),
                    overlapping(samples / "Rooms.png", 48),
                    overlapping(samples / "Cat.png", 48, 3, 2),
                    overlapping(samples / "3Bricks.png", 48, 3, 1),
                    overlapping(samples / "Lake.png", 48),
                    overlapping(samples / "Font.png", 48, 5, 2),
                    overlapping(samples / "Knot.png", 256)};
  add_tiled(cases, reference / "tilesets/Knots.xml", "Standard");
  add_tiled(cases, reference / "tilesets/Rooms.xml");
  add_tiled(cases, reference / "tilesets/Castle.xml");
  add_tiled(cases, reference / "tilesets/Circuit.xml", "Turnless");
  add_tiled(cases, reference / "tilesets/Summer.xml");
  return cases;
}

}  // namespace holm::bench
