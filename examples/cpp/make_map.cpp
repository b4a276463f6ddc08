// Makes a map with a lighthouse in the middle, a few choices at a time, as a game might.

#include <exception>
#include <holm/io.hpp>
#include <holm/tiles.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "Usage: holm_example examples/coast/coast.toml map.png\n";
    return 2;
  }
  const holm::TileGenerator generator(holm::load_tileset(argv[1]));
  holm::MapParams params;
  params.size = {32, 20};
  const std::uint64_t seed = 7;

  // With nothing to pin or show on the way, this is all: generator.generate(params, seed).
  holm::Solver solver(generator.problem(params), params.solver, seed);
  if (!solver.choose(solver.grid().cell_at(16, 10), generator.model().tile_named("lighthouse"))) {
    std::cerr << "The rules leave no room for a lighthouse there.\n";
    return 1;
  }
  while (solver.step(100) == holm::Status::kRunning) {
    // Draw a frame here, from solver.candidates(cell).
  }

  const holm::TileResult result = generator.result(params, solver);
  if (result.status != holm::Status::kSolved) {
    std::cerr << result.explanation << '\n';
    return 1;
  }
  holm::save(result.map, argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
