#pragma once

#include <functional>
#include <span>

#include "holm/solver.hpp"
#include "solver/agenda.hpp"
#include "solver/kernel.hpp"
#include "solver/region.hpp"
#include "solver/start.hpp"
#include "solver/steering.hpp"
#include "solver/tactics.hpp"

namespace holm::solver {

/// One solve: runs the kernel window by window, and applies the tactics' remedies to conflicts.
class Search {
 public:
  Search(const Problem& problem, const SolverParams& params, std::uint64_t seed,
         Constraints constraints, const Rim& rim = {});
  Search(const Search&) = delete;
  Search(Search&&) = delete;
  Search& operator=(const Search&) = delete;
  Search& operator=(Search&&) = delete;
  ~Search() = default;

  /// Makes up to `choices` choices.
  Status advance(std::uint64_t choices, const Control& control);

  /// Limits a cell to `tiles` for good. False, and nothing changes, if the start rules that out.
  bool limit(Cell cell, ConstDomain tiles);

  void watch(std::function<void(const Event&)> observer) { observer_ = std::move(observer); }

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] SolverStats stats() const;
  [[nodiscard]] Habits habits() const { return tactics_.habits(); }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Wave& wave() const { return wave_; }
  [[nodiscard]] const Kernel& kernel() const { return kernel_; }

 private:
  Stop decide(std::uint64_t choices);
  void open_window();
  void close_history();
  void give_up();
  bool narrow_to_start(std::span<const Cell> cells);

  // In recovery.cpp:
  void recover();
  bool backtrack();
  bool was_shortsighted(Cell trouble);
  void repair(std::span<const Cell> seeds, std::size_t radius);
  void rewind(std::size_t blocks);
  bool clear(std::span<const Cell> seeds, std::size_t radius);
  void restart();
  void avoid_unwanted_everywhere();
  void avoid_unwanted(Cell cell);
  [[nodiscard]] bool avoids_unwanted() const;

  void tell(Event::Kind kind, std::span<const Cell> cells = {}, Tile tile = 0) const {
    if (observer_) {
      observer_({kind, cells, tile});
    }
  }

  Grid grid_;
  CompiledRules rules_;
  Order order_;
  Wave wave_;
  Kernel kernel_;
  Start start_;
  Agenda agenda_;
  Steering steering_;
  Tactics tactics_;
  Region region_;
  /// Each cell cleared since the sweep last moved on, with the tile that it had, if any.
  std::vector<std::pair<Cell, Tile>> cleared_;
  std::function<void(const Event&)> observer_;
  SolverStats stats_;
  /// Revisions since the last restart that went on bans of unwanted tiles which had to be undone.
  std::uint64_t failed_avoidance_ = 0;
  /// Set while a choice's conflict awaits recovery, in case an observer throws in between.
  bool in_conflict_ = false;
  Status status_ = Status::kRunning;
  /// Whether the wave, with the choices on its trail undone, holds only what the problem implies.
  /// Only then does a conflict with no choice left prove the problem impossible.
  bool implied_ = true;
};

}  // namespace holm::solver
