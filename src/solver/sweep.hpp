#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "holm/grid.hpp"

namespace holm::solver {

/// Hands out a grid block by block, along strips that run left and right in turn.
///
/// Growth from the most constrained cell of a whole map encloses holes that some tile sets cannot
/// fill, and growth row by row draws every feature out into streaks. Blocks keep the holes small
/// and open, and the direction of growth mixed.
class Sweep {
 public:
  /// With `in_rows`, blocks are pieces of single rows in index order.
  Sweep(const Grid& grid, bool in_rows) : grid_(&grid), in_rows_(in_rows) {}

  /// Appends the next block's cells, about `edge * edge` of them. False at the end.
  bool next(int edge, std::vector<Cell>& cells);

  /// Steps back by up to `blocks` blocks, which will be handed out again, and appends their cells.
  void rewind(std::size_t blocks, std::vector<Cell>& cells);

  /// How many blocks have been handed out.
  [[nodiscard]] std::size_t position() const { return blocks_.size(); }
  [[nodiscard]] double share_done() const;

  /// Puts cells in about the order that a sweep would reach them.
  void sort(std::span<Cell> cells, int edge) const;

 private:
  using Triple = std::array<int, 3>;

  struct Block {
    /// Measured along the strip's own direction on x.
    Triple start;
    Triple extent;
    bool leftwards;
  };

  [[nodiscard]] Triple extent_for(int edge) const;
  [[nodiscard]] std::optional<Block> next_block(int edge) const;
  void append_cells(const Block& block, std::vector<Cell>& cells) const;

  const Grid* grid_;
  bool in_rows_;
  std::vector<Block> blocks_;

  std::size_t cells_done_ = 0;
};

}  // namespace holm::solver
