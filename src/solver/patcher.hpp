#pragma once

#include <functional>
#include <span>

#include "holm/solver.hpp"
#include "solver/kernel.hpp"
#include "solver/region.hpp"
#include "solver/start.hpp"

namespace holm::solver {

/// Solves small patches of a finished map again, with all around them fixed. A patch costs only its
/// own cells, and can be taken back.
class Patcher {
 public:
  struct Need {
    Cell cell;
    ConstDomain tiles;
  };

  /// Picks one of the tiles that a cell can still hold, or `kNoTile` to leave it to the weights.
  using Favourite = std::function<Tile(Cell, ConstDomain)>;

  /// A cell with `kNoTile`, or with a tile that its pins forbid, is open until a patch covers it.
  /// The problem must outlive this, and have survived its start.
  Patcher(const Problem& problem, std::span<const Tile> tiles, std::uint64_t seed);

  /// Solves the cells within `radius` of `seeds`, which hold those of `needs`. On failure nothing
  /// has changed.
  bool solve(std::span<const Cell> seeds, std::size_t radius, std::span<const Need> needs,
             const Favourite& favourite);

  /// Of the last patch.
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  void take_back() { kernel_.undo(wave_, 0); }

  /// `kNoTile` if the cell is open.
  [[nodiscard]] Tile tile(Cell cell) const { return only_tile(wave_.domain(cell)); }
  [[nodiscard]] ConstDomain possible(Cell cell) const { return start_.domain(cell); }
  /// The cell itself if it has no other there.
  [[nodiscard]] Cell neighbour(Cell cell, std::size_t side) const {
    return cell +
           static_cast<Cell>(wave_.hops[wave_.cells[cell].shape * wave_.sides + side].offset);
  }
  [[nodiscard]] Random& random() { return wave_.random; }

 private:
  bool decide(Cell cell, const Favourite& favourite);
  Tile by_weight(ConstDomain domain);

  Wave wave_;
  Kernel kernel_;
  Start start_;
  Region region_;
  std::span<const Cell> cells_;
  /// The choices that this patch may still take back.
  int patience_ = 0;
};

}  // namespace holm::solver
