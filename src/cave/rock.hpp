#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "holm/cave.hpp"

namespace holm::cave {

/// Numbers the cells of a grid and of a shell around it, so that every cell of the grid has a
/// neighbour on every side at a fixed distance.
class Shell {
 public:
  explicit Shell(const BitGrid& grid)
      : row_(static_cast<std::uint32_t>(grid.width() + 2)),
        layer_(row_ * static_cast<std::uint32_t>(grid.rows() + 2)),
        first_(row_ + 1 + (grid.layers() > 1 ? layer_ : 0)),
        size_(layer_ * (grid.layers() + (grid.layers() > 1 ? 2 : 0))),
        sides_(grid.layers() > 1 ? 6 : 4),
        steps_{1, 0U - 1, row_, 0U - row_, layer_, 0U - layer_} {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// To add to a number, for each side. Opposite sides differ in their lowest bit.
  [[nodiscard]] std::span<const std::uint32_t> steps() const { return {steps_.data(), sides_}; }

  [[nodiscard]] std::uint32_t number(CaveCell cell) const {
    return static_cast<std::uint32_t>(first_ + cell.x + cell.y * row_ + cell.layer * layer_);
  }
  [[nodiscard]] CaveCell cell(std::uint32_t number) const {
    number -= first_;
    return {number % layer_ % row_, number % layer_ / row_, number / layer_};
  }

 private:
  std::uint32_t row_;
  std::uint32_t layer_;
  std::uint32_t first_;
  std::size_t size_;
  std::size_t sides_;
  std::array<std::uint32_t, 6> steps_;
};

/// Cell `x` of a row that is counted through all layers.
inline CaveCell cell_in(const BitGrid& grid, std::size_t x, std::size_t row) {
  return {x, row % grid.rows(), row / grid.rows()};
}

inline void apply(const CavePaint& paint, BitGrid& walls) {
  const std::span<BitGrid::Word> words = walls.words();
  for (std::size_t index = 0; index < paint.walls.words().size(); ++index) {
    words[index] = (words[index] | paint.walls.words()[index]) & ~paint.floors.words()[index];
  }
}

struct Joining {
  std::size_t tunnels = 0;
  /// Painted floor that painted walls cut off from the largest region.
  std::optional<CaveCell> cut_off;
};

/// Fills the rooms that are too small, and digs until the floor is one region. `fixed` is of the
/// walls' size, and there is some floor.
Joining join_rooms(BitGrid& walls, const CavePaint& fixed, const CaveParams& params,
                   std::uint64_t seed, const Control& control,
                   const CaveGenerator::Observer& observer);

struct Walk {
  CaveCell from;
  CaveCell to;
  std::size_t steps;
  /// Passages of at most 3 cells across, between places of 6 or more.
  std::size_t choke_points;
};

/// The ends of a long walk over the floor that is joined to `start`: the furthest cell from that,
/// and the furthest from this.
Walk long_walk(const BitGrid& walls, CaveCell start);

}  // namespace holm::cave
