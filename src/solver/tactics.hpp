#pragma once

#include <cstdint>
#include <vector>

#include "holm/solver.hpp"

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

  Tactics(Order order, Tile tiles);

  /// See `Wave::lookahead`.
  [[nodiscard]] std::uint32_t lookahead() const { return lookahead_; }
  /// The edge of a square with as many cells as a block.
  [[nodiscard]] int block_edge() const { return block_edge_; }
  /// Whether this attempt starts where the last one failed, and searches there at length. That
  /// solves a hard spot while its surroundings are free, or proves that it has no solution.
  [[nodiscard]] bool probes() const { return restarts_ % 2 == 1; }
  /// Whether tiles of weight zero are still kept out wherever they are not plainly needed.
  [[nodiscard]] bool avoids_unwanted() const;

  /// A window opens, with the sweep at block number `block`.
  void on_window(std::size_t block);

  /// Whether to try another tile for a choice made after `depth` others in the window.
  bool may_backtrack(std::size_t depth);

  /// Backtracking failed after `choices` choices in all. `shortsighted` says that a longer
  /// lookahead would have seen the conflict sooner.
  void on_dead_end(std::uint64_t choices, bool shortsighted);

  Remedy next_remedy();
  void on_restart();

 private:
  /// Fills with events and drains with time, so it overflows only while they come quickly.
  struct Pressure {
    bool add(std::uint64_t now, std::uint64_t spacing, std::uint64_t capacity);
    std::uint64_t drained_at = 0;
  };

  Tile tiles_;
  int first_edge_;
  int block_edge_;
  std::uint32_t lookahead_;
  Pressure shortsighted_;
  Pressure enclosed_;

  std::size_t block_ = 0;
  std::size_t windows_ = 0;
  std::size_t deepest_ = 0;
  std::uint64_t backtracks_ = 0;
  std::uint32_t repairs_ = 0;
  /// For each block, how often its repairs have run out.
  std::vector<std::uint32_t> stalls_;
  std::uint32_t restarts_ = 0;
};

}  // namespace holm::solver
