#include "solver/region.hpp"

#include <algorithm>

namespace holm::solver {

void Region::gather(Wave& wave, std::span<const Cell> seeds, std::size_t radius,
                    std::size_t enough) {
  const auto add = [&](Cell cell) {
    if (!wave.cells[cell].marked) {
      wave.cells[cell].marked = true;
      cells_.push_back(cell);
    }
  };
  cells_.clear();
  ring_starts_.assign(1, 0);
  std::ranges::for_each(seeds, add);
  while (ring_starts_.size() <= radius && ring_starts_.back() < cells_.size() &&
         cells_.size() < enough) {
    const std::size_t start = ring_starts_.back();
    ring_starts_.push_back(cells_.size());
    for (std::size_t i = start; i < ring_starts_.back(); ++i) {
      wave.for_each_neighbour(cells_[i], add);
    }
  }
  for (const Cell cell : cells_) {
    wave.cells[cell].marked = false;
  }
}

std::span<const Cell> Region::rings(std::size_t first, std::size_t last) const {
  const auto start_of = [&](std::size_t ring) {
    return ring < ring_starts_.size() ? ring_starts_[ring] : cells_.size();
  };
  return all().subspan(start_of(first), start_of(last + 1) - start_of(first));
}

}  // namespace holm::solver
