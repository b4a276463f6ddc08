#pragma once

#include <span>
#include <vector>

#include "holm/solver.hpp"
#include "solver/kernel.hpp"
#include "solver/sweep.hpp"

namespace holm::solver {

/// Decides which cells fill the wave's window: first those that a repair has reopened, then the
/// sweep's next block. Every undecided cell is in the window, waiting here, or ahead of the sweep.
class Agenda {
 public:
  Agenda(const Grid& grid, Order order, Wave& wave, const Kernel& kernel);

  /// Replaces a finished or set-aside window with about `edge * edge` cells. False if none is left.
  bool open_window(int edge);

  /// Empties the window; its undecided cells wait for the next.
  void set_window_aside();

  /// Makes cells wait for a window again, unless the sweep has yet to reach them.
  void reopen(std::span<const Cell> cells);

  /// Makes cells wait for a window, ahead of the sweep.
  void bring_forward(std::span<const Cell> cells);

  /// Returns the last `blocks` blocks to the sweep, and gives their cells. No window is open.
  std::vector<Cell> rewind(std::size_t blocks);

  /// Returns every cell to a new sweep.
  void restart();

  /// Brings the keys up to date after the changes from `trail_start` on, where the order needs
  /// more than the count that the kernel puts there.
  void rank_changes(std::size_t trail_start);
  void rank_window();

  [[nodiscard]] const Sweep& sweep() const { return sweep_; }

 private:
  void take_waiting(int edge);
  void rank_by_entropy(Cell cell);

  const Grid* grid_;
  Order order_;
  Wave* wave_;
  const Kernel* kernel_;
  Sweep sweep_;
  /// A stack. It may hold a cell twice, or one that has since been decided or rewound.
  std::vector<Cell> waiting_;
  /// The cells before this index were put in order for an earlier window.
  std::size_t ordered_ = 0;
};

}  // namespace holm::solver
