#include "holm/constraints.hpp"

namespace holm {

std::vector<Pin> border_pins(const Grid& grid, std::span<const std::vector<Tile>> tiles) {
  std::vector<Pin> pins;
  for (int side = 0; const std::vector<Tile>& allowed : tiles) {
    Pin& pin = pins.emplace_back(Pin{{}, allowed});
    for (Cell cell = 0; cell < grid.cells();) {
      const Cell end = cell + grid.run_length(cell);
      for (const bool faces_out = grid.link(cell, side).cell == kNoCell; faces_out && cell < end;
           ++cell) {
        pin.cells.push_back(cell);
      }
      cell = end;
    }
    ++side;
  }
  return pins;
}

}  // namespace holm
