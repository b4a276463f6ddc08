// What only solving shows. Seeds and budgets are fixed, so the findings are too.

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "holm/tiles.hpp"
#include "tileset/tiling.hpp"

namespace holm::doctor {
namespace {

constexpr std::uint64_t kTrialBudget = 500'000;

/// For each module: how often it was picked, and how often that ended in a repair or restart.
class Tally {
 public:
  explicit Tally(const Chart& chart)
      : chart_(&chart), picks_(chart.modules().size()), repairs_(picks_.size()) {}

  /// The blame goes to the last choice that was undone, since banning it did not help either.
  void hear(const Event& event) {
    if (event.kind == Event::Kind::kChoice) {
      ++picks_[chart_->module_of(event.tile)];
      undone_.reset();
    } else if (event.kind == Event::Kind::kBacktrack) {
      undone_ = event.tile;
    } else if (undone_) {
      ++repairs_[chart_->module_of(*undone_)];
      ++total_;
      undone_.reset();
    }
  }

  void report(int trials, Findings& findings) const {
    constexpr std::size_t kFewest = 4;
    std::set<std::pair<std::size_t, std::size_t>> order;
    for (std::size_t module = 0; module < picks_.size(); ++module) {
      // A twentieth of all repairs, and one in a hundred of its own picks.
      if (repairs_[module] >= std::max({kFewest, total_ / 20, picks_[module] / 100})) {
        order.emplace(total_ - repairs_[module], module);
      }
    }
    for (const auto& [rank, module] : order) {
      findings.push_back(chart_->finding(
          Kind::kRepairs, Severity::kNote, {chart_->modules()[module].front()},
          fmt::format("In {} it was picked {} and led to {} of the {} repairs.",
                      counted(static_cast<std::size_t>(trials), "trial map"),
                      counted(picks_[module], "time"), repairs_[module], total_),
          chart_->patterned() ? "Show more ways to continue it in the sample, or lower --n."
                              : "Lower its weight, or add tiles that fit around it."));
    }
  }

 private:
  const Chart* chart_;
  std::vector<std::size_t> picks_;
  std::vector<std::size_t> repairs_;
  std::size_t total_ = 0;
  std::optional<Tile> undone_;
};

Finding no_map(const TileResult& result, std::uint64_t seed) {
  const bool proved = result.status == Status::kImpossible;
  return {Kind::kNoMap,
          proved ? Severity::kError : Severity::kWarning,
          "the whole set",
          result.conflict.value_or(Conflict{}).tiles,
          fmt::format("A trial map of {} with seed {} failed. {}", to_string(result.map.size), seed,
                      result.explanation),
          proved ? "Mend the other findings, or add a tile that fits itself on every side."
                 : "Add the tiles that are missing, or weigh those that cause repairs less."};
}

/// Each side of a tile may fit something although no choice of neighbours fits together.
void find_unsurroundable(const Chart& chart, const CompiledRules& rules,
                         const std::vector<bool>& seen, Findings& findings) {
  constexpr int kWidth = 5;
  constexpr int kMostProbes = 256;
  const Grid grid =
      chart.model().cube() ? Grid::cube({kWidth, 1, kWidth}) : Grid::square(kWidth, kWidth);
  SolverParams params;
  params.budget = 2000;
  int probes = 0;
  const auto is_refuted = [&](Tile tile) {
    if (!chart.inland().alive[tile]) {
      return true;
    }
    const Problem problem{grid, rules, {{{grid.cells() / 2}, {tile}}}};
    return ++probes <= kMostProbes && Solver(problem, params, 1).run() == Status::kImpossible;
  };
  for (const std::vector<Tile>& tiles : chart.modules()) {
    if (any_of(tiles, chart.inland().alive) && !any_of(tiles, seen) &&
        std::ranges::all_of(tiles, is_refuted)) {
      findings.push_back(chart.finding(
          Kind::kBorderOnly, Severity::kError, {tiles.front()},
          fmt::format("It can appear only at a border: each side fits something, but no tiles fit "
                      "together in the {0}x{0} cells around it.",
                      kWidth),
          "Add the corners that it lacks, or check the order of its sockets."));
    }
  }
}

}  // namespace

void run_trials(const Chart& chart, const TileModel& laid, int trials, Findings& findings) {
  if (trials == 0) {
    return;
  }
  const TileGenerator generator(laid);
  const bool as_charted = &laid == &chart.model();
  const auto drawn = [&](Tile tile) {
    return as_charted ? tile : laid.legend->tiling->drawn_tiles[tile];
  };
  MapParams params;
  params.solver.budget = kTrialBudget;
  const Problem problem = generator.problem(params);
  Tally tally(chart);
  std::vector<bool> seen(chart.rules().tiles());
  int made = 0;
  for (bool solved = true; solved && made < trials;) {
    const auto seed = static_cast<std::uint64_t>(++made);
    Solver solver(problem, params.solver, seed);
    solver.watch([&](Event event) {
      event.tile = drawn(event.tile);
      tally.hear(event);
    });
    solved = solver.run() == Status::kSolved;
    if (!solved) {
      std::vector<Tile>& tiles =
          findings.emplace_back(no_map(generator.result(params, solver), seed)).tiles;
      std::ranges::transform(tiles, tiles.begin(), drawn);
      continue;
    }
    // Only cells well inside count as proof that a tile can be surrounded.
    const std::vector<Tile> tiles = solver.tiles();
    const Size size = problem.grid.size();
    for (Cell cell = 0; cell < tiles.size(); ++cell) {
      const auto [x, y, z] = problem.grid.position(cell);
      const int south =
          chart.model().cube() ? std::min(z, size.depth - 1 - z) : std::min(y, size.height - 1 - y);
      if (std::min({x, size.width - 1 - x, south}) >= 2) {
        seen[drawn(tiles[cell])] = true;
      }
    }
  }
  tally.report(made, findings);
  if (!chart.patterned() && as_charted) {
    find_unsurroundable(chart, problem.rules, seen, findings);
  }
}

}  // namespace holm::doctor
