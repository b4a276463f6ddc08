#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "holm/solver.hpp"
#include "solver/lookahead.hpp"
#include "solver/rim.hpp"

namespace holm::solver {

/// Decides how hard to try what, from counts of steps alone. Each remedy for a conflict is tried
/// a few times before the next: take choices back, clear the cells around it, solve the last
/// blocks again, start over.
class Tactics {
 public:
  struct Remedy {
    enum class Kind : std::uint8_t { kRepair, kRewind, kRestart };
    Kind kind;
    /// The radius of a repair, or the blocks of a rewind.
    std::size_t reach;
  };

  /// `steered` says that constraints pick cells and tiles.
  Tactics(Order order, Tile tiles, bool steered, const Rim& rim);

  [[nodiscard]] Habits habits() const { return {lookahead(), std::min(first_edge_, block_edge_)}; }
  [[nodiscard]] std::uint32_t lookahead() const { return lookahead_.value(); }
  /// The edge of a square with as many cells as a block.
  [[nodiscard]] int block_edge() const { return block_edge_; }
  /// Whether this attempt starts where the last one failed, and searches there at length. That
  /// solves a hard spot while its surroundings are free, or proves that it has no solution.
  [[nodiscard]] bool probes() const { return restarts_ % 2 == 1; }
  /// Whether tiles of weight zero are still kept out wherever they are not plainly needed.
  [[nodiscard]] bool avoids_unwanted() const;

  /// A window opens, with the sweep at block number `block` and `choices` made in all.
  void on_window(std::size_t block, std::uint64_t choices);

  /// Whether to try another tile for a choice made after `depth` others in the window.
  bool may_backtrack(std::size_t depth);

  /// Backtracking has failed. `shortsighted` says that a longer lookahead would have seen the
  /// conflict sooner.
  Remedy on_dead_end(std::uint64_t choices, bool shortsighted);

  void on_restart();

 private:
  Remedy next_remedy();

  Lookahead lookahead_;
  bool steered_;
  int first_edge_;
  int block_edge_;
  /// Rises with each block that has a dead end which no lookahead explains; falls with the others.
  int trouble_ = 0;
  bool block_troubled_ = false;

  std::size_t block_ = 0;
  std::size_t windows_ = 0;
  std::size_t deepest_ = 0;
  std::uint64_t backtracks_ = 0;
  std::uint32_t repairs_ = 0;
  /// For each block, how often its repairs have run out since it was last finished.
  std::vector<std::uint32_t> stalls_;
  std::uint32_t restarts_ = 0;
};

}  // namespace holm::solver
