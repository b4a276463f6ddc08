#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/wave.hpp"

namespace holm::solver {

/// Cells gathered in rings around some seeds, by steps through the neighbour table.
class Region {
 public:
  /// Ring 0 is the seeds, and ring `radius` the last. It stops early, after a whole ring, once it
  /// has `enough` cells.
  void gather(Wave& wave, std::span<const Cell> seeds, std::size_t radius,
              std::size_t enough = SIZE_MAX);

  [[nodiscard]] std::span<const Cell> all() const { return cells_; }

  /// The cells of rings `first` to `last`, as far as those exist.
  [[nodiscard]] std::span<const Cell> rings(std::size_t first, std::size_t last) const;

 private:
  std::vector<Cell> cells_;
  std::vector<std::size_t> ring_starts_;
};

}  // namespace holm::solver
