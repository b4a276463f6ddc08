#include "endless/backdrop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "base/maths.hpp"
#include "holm/random.hpp"
#include "tiles/explain.hpp"

namespace holm::endless {
namespace {

constexpr int kLongestPeriod = 64;

constexpr std::uint64_t kMostRevisionsACell = 400;

/// The best of these is taken. Rules may have a period of their own, which the backdrop's must be a
/// multiple of.
constexpr std::array kUsualPeriods{24, 20, 30, 28, 32, 18, 24, 21, 16, 24};

/// After those, any will do.
std::vector<int> periods() {
  std::vector<int> all(kUsualPeriods.begin(), kUsualPeriods.end());
  for (int period = 1; period <= kLongestPeriod; ++period) {
    all.push_back(period);
  }
  return all;
}

Grid grid_of(const Plan& plan, int side, bool wraps) {
  return plan.model.cube() ? Grid::cube({side, plan.layers, side}, {wraps, false, wraps})
                           : Grid::square(side, side, {wraps, wraps, false});
}

void cover(Slab& slab, const Slab& period, std::uint64_t seed) {
  const Plot& plot = slab.plot();
  const int side = period.plot().width();
  Random random(seed);
  const auto first = [&](std::int64_t edge) {
    const std::int64_t shift = random.below(static_cast<std::uint32_t>(side));
    return divide_down(edge - shift, side) * side + shift;
  };
  const std::int64_t west = first(plot.west);
  for (std::int64_t z = first(plot.north); z < plot.south; z += side) {
    for (std::int64_t x = west; x < plot.east; x += side) {
      slab.paste(period, x, z);
    }
  }
}

std::optional<Slab> find_period(const Plan& plan, int side, std::uint64_t seed) {
  const Grid grid = grid_of(plan, side, true);
  SolverParams params = plan.solver;
  params.budget = std::max(params.budget, kMostRevisionsACell * grid.cells());
  Solver solver(plan.problem(grid), params, seed);
  if (solver.run() != Status::kSolved) {
    return std::nullopt;
  }
  return Slab({0, 0, side, side}, plan.layers, solver.tiles());
}

/// What trial blocks over a period came to.
struct Trial {
  std::uint64_t cells = 0;
  std::uint64_t changed = 0;
  SolverStats stats;

  /// Blocks cannot change what crosses the whole map, such as a slope of cliffs. The less of that a
  /// period has, the more cells they change for their work.
  [[nodiscard]] bool beats(const Trial& other) const {
    return changed * other.stats.revisions > other.changed * stats.revisions;
  }
};

Trial try_blocks(const Plan& plan, const Slab& period) {
  constexpr Plot kBlock{0, 0, 30, 30};
  const std::uint64_t blocks = plan.layers > 1 ? 1 : 4;
  Trial trial;
  for (std::uint64_t seed = 0; seed < blocks; ++seed) {
    Slab slab(kBlock.grown(1), plan.layers);
    cover(slab, period, seed);
    const std::vector<Tile> before = slab.tiles();
    plan.solve(kBlock, slab, kMostRevisionsACell * before.size(), seed, trial.stats);
    trial.cells += before.size();
    for (std::size_t cell = 0; cell < before.size(); ++cell) {
      trial.changed += before[cell] != slab.tiles()[cell] ? 1U : 0U;
    }
  }
  return trial;
}

/// Only a piece that does not wrap can prove that there is no endless map.
std::pair<Status, std::string> failure(const Plan& plan) {
  Solver solver(plan.problem(grid_of(plan, kLongestPeriod, false)), plan.solver, 0);
  if (solver.run() == Status::kImpossible) {
    return {Status::kImpossible,
            fmt::format("These tiles cannot go on without end, nor even for {} cells. {}",
                        kLongestPeriod,
                        explain(plan.model, solver, solver.conflict().value_or(Conflict{})))};
  }
  return {Status::kGaveUp,
          fmt::format("An endless map starts from a square that wraps, and none of up to {} cells "
                      "a side was found. The rules may have none; or try a larger --budget.",
                      kLongestPeriod)};
}

}  // namespace

Backdrop::Backdrop(const Plan& plan) {
  constexpr std::uint64_t kTimesTheTrial = 16;
  std::optional<Trial> best;
  std::uint64_t tried = 0;
  for (const int side : periods()) {
    if (best && tried >= kUsualPeriods.size()) {
      break;
    }
    if (std::optional<Slab> found = find_period(plan, side, tried++)) {
      const Trial trial = try_blocks(plan, *found);
      if (!best || trial.beats(*best)) {
        best = trial;
        period = std::move(*found);
      }
    }
  }
  if (best) {
    revisions_a_cell = std::min(kTimesTheTrial * divide_up(best->stats.revisions, best->cells),
                                kMostRevisionsACell);
  } else {
    std::tie(status, explanation) = failure(plan);
  }
}

void Backdrop::paint(Slab& slab, std::uint64_t seed) const { cover(slab, period, seed); }

}  // namespace holm::endless
