#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "holm/constraint.hpp"
#include "holm/control.hpp"
#include "holm/grid.hpp"
#include "holm/params.hpp"
#include "holm/result.hpp"
#include "holm/rules.hpp"

namespace holm {

namespace solver {
struct Tables;
class Search;
}  // namespace solver

/// Rules laid out for the solver. Compile once and solve many times, from any number of threads.
/// Copies are cheap.
class CompiledRules {
 public:
  /// Throws `Error` for no tiles, too many, or a weight that is negative or not finite.
  explicit CompiledRules(const Rules& rules);

  [[nodiscard]] const solver::Tables& tables() const { return *tables_; }

 private:
  std::shared_ptr<const solver::Tables> tables_;
};

/// Limits some cells to some tiles.
struct Pin {
  std::vector<Cell> cells;
  std::vector<Tile> tiles;
};

struct Problem {
  Grid grid;
  CompiledRules rules;
  /// A cell with several pins must satisfy them all.
  std::vector<Pin> pins{};
  /// Tiles that may appear only in cells with a pin that lists them.
  std::vector<Tile> reserved{};
};

/// Which cell is decided next.
enum class Order : std::uint8_t { kFewest, kEntropy, kRows };

struct SolverParams {
  Order order = Order::kFewest;
  std::uint64_t budget = 0;
  int memory = 4096;
};

Params describe(SolverParams& params);

/// A cell for which no tile was left.
struct Conflict {
  Cell cell = kNoCell;
  /// What the cell could still hold, none of which fits beside any of `neighbour_tiles`.
  std::vector<Tile> tiles;
  /// `kNoCell` if no neighbour is to blame: the cell's own pins leave nothing, a constraint broke,
  /// or the budget ran out here before any conflict.
  Cell neighbour = kNoCell;
  std::vector<Tile> neighbour_tiles;
};

struct SolverStats {
  /// Tiles picked at random.
  std::uint64_t choices = 0;
  /// Times that a cell's candidates were carried to its neighbours: the unit of the budget.
  std::uint64_t revisions = 0;
  std::uint64_t backtracks = 0;
  std::uint64_t repairs = 0;
  std::uint64_t rewinds = 0;
  std::uint64_t restarts = 0;
};

/// Something that the solver has just done.
struct Event {
  enum class Kind : std::uint8_t {
    /// Picked `tile` for the one cell.
    kChoice,
    /// Undid the choice of `tile` for the one cell.
    kBacktrack,
    /// Cleared the cells, to solve them again.
    kRepair,
    /// Cleared every cell.
    kRestart,
  };

  Kind kind = Kind::kChoice;
  std::span<const Cell> cells;
  Tile tile = 0;
};

/// Fills a grid with tiles that obey the rules. The result depends on the problem, the parameters
/// and the seed alone, and is the same whether the solver is run, stepped or watched.
class Solver {
 public:
  /// Throws as `check_problem` does.
  Solver(const Problem& problem, const SolverParams& params, std::uint64_t seed,
         Constraints constraints = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Goes on until the solve ends or is cancelled.
  Status run(const Control& control = {});

  /// Makes up to `choices` choices, with all that follows from them, repairs included.
  Status step(std::uint64_t choices = 1);

  /// Calls `observer` for each event from now on. It must not change the solver.
  void watch(std::function<void(const Event&)> observer);

  /// Puts `tile` in `cell` for good, and clears decided cells that are in the way, even after the
  /// solve has ended with a result. Returns false, and leaves every cell as it was, if the
  /// rules, the pins and the earlier calls visibly forbid it.
  bool choose(Cell cell, Tile tile);

  /// Keeps `tile` out of `cell` for good; otherwise like `choose`.
  bool ban(Cell cell, Tile tile);

  [[nodiscard]] Status status() const;
  [[nodiscard]] const Grid& grid() const;
  [[nodiscard]] SolverStats stats() const;

  /// The tiles not yet ruled out for a cell, in ascending order.
  [[nodiscard]] std::vector<Tile> candidates(Cell cell) const;

  /// Each cell's tile. Throws `Error` unless the status is `kSolved`.
  [[nodiscard]] std::vector<Tile> tiles() const;

  /// The latest conflict. There always is one after `kImpossible` and `kGaveUp`.
  [[nodiscard]] std::optional<Conflict> conflict() const;

 private:
  std::unique_ptr<solver::Search> search_;
};

/// Throws `Error` if the parts of the problem do not agree, or it needs too much memory.
void check_problem(const Problem& problem, const SolverParams& params);

/// About how many bytes a solve needs.
std::uint64_t estimate_memory(const Problem& problem);

}  // namespace holm
