// A map is solved with its pins and preferences, and then patched towards each other rule in turn.
// A rule that is met guards every later patch.

#include <fmt/format.h>

#include <cmath>

#include "base/fail.hpp"
#include "design/exact.hpp"
#include "design/mender.hpp"
#include "tiles/explain.hpp"

namespace holm {
namespace {

using design::kMissed;
using design::Mender;
using design::Plan;

Cell cells_showing(const Plan& plan, std::span<const std::uint32_t> shown, const Entries& entries) {
  Cell count = 0;
  for (Cell cell = 0; cell < plan.cells(); ++cell) {
    count += plan.counts(cell) && entries[shown[cell]] ? 1U : 0U;
  }
  return count;
}

double uncut_cells(const Plan& plan) {
  return std::max(1.0, plan.cells() - static_cast<double>(std::ranges::count(plan.is_cut, true)));
}

/// A rule that patches could not meet.
struct Unmet {
  std::string name;
  design::Hints hints;
};

std::optional<Unmet> mend(Mender& mender, unsigned attempt) {
  const Design& design = mender.plan().design;
  std::optional<Unmet> unmet;
  const auto pursue = [&](const auto& rules, const auto& goal_for) {
    for (auto rule = rules.begin(); rule != rules.end() && !unmet; ++rule) {
      std::unique_ptr<design::Goal> goal = goal_for(mender, *rule);
      if (!goal->pursue()) {
        unmet = {rule->name, goal->hints(attempt + 1)};
      }
      mender.guard(std::move(goal));
    }
  };
  pursue(design.spacings, design::spacing_goal);
  pursue(design.counts, design::count_goal);
  pursue(design.paths, design::paths_goal);
  for (auto share = design.shares.begin(); share != design.shares.end() && !unmet; ++share) {
    constexpr double kNear = 0.005;
    const auto cells = [&](double part) {
      return static_cast<Cell>(std::lround(std::max(0.0, part) * uncut_cells(mender.plan())));
    };
    std::unique_ptr<design::Goal> goal = design::count_goal(
        mender,
        {share->name, share->entries, cells(share->share - kNear), cells(share->share + kNear)});
    goal->pursue();
    mender.guard(std::move(goal));
  }
  return unmet;
}

/// Of all its networks.
double walkable_share(const Plan& plan, std::span<const std::uint32_t> shown) {
  double cells = 0;
  for (const Design::Paths& paths : plan.design.paths) {
    cells += cells_showing(plan, shown, design::entries_with(paths, Design::Paths::kWalkable));
  }
  return cells / uncut_cells(plan);
}

void add_metrics(const Plan& plan, TileResult& result) {
  const Design& design = plan.design;
  std::vector<std::uint8_t> used(result.map.legend->entries.size());
  std::ranges::for_each(result.map.cells, [&](std::uint32_t entry) { used[entry] = 1; });
  result.metrics.push_back({"tiles_used", static_cast<double>(std::ranges::count(used, 1))});
  for (const Design::Share& share : design.shares) {
    result.metrics.push_back({"asked " + share.name, share.share});
    result.metrics.push_back(
        {"got " + share.name,
         cells_showing(plan, result.map.cells, share.entries) / uncut_cells(plan)});
  }
  if (!design.paths.empty()) {
    result.metrics.push_back({"walkable", walkable_share(plan, result.map.cells)});
  }
  if (!design.healed.empty()) {
    double changed = 0;
    for (Cell cell = 0; cell < plan.cells(); ++cell) {
      changed += result.map.cells[cell] != design.healed[cell] ? 1 : 0;
    }
    result.metrics.push_back({"changed", changed});
  }
}

/// A valid map with the design's limits, or else why not in `result`.
std::optional<std::vector<Tile>> first_tiles(const Plan& plan, design::Hints hints,
                                             std::uint64_t seed, const Control& control,
                                             TileResult& result) {
  const bool hinted = !hints.limits.empty();
  if (hinted) {
    hints.limits.insert(hints.limits.end(), plan.design.limits.begin(), plan.design.limits.end());
  }
  SolverParams params = plan.params.solver;
  // Hints may ask too much, which is not worth a whole budget.
  params.budget =
      hinted && params.budget == 0 ? 100'000 + std::uint64_t{200} * plan.cells() : params.budget;
  Solver solver(hinted ? plan.problem_with(hints.limits) : plan.problem, params, seed,
                design::preferences_of(plan, hints.weights));
  if (!plan.design.healed.empty() && !hinted && solver.status() == Status::kRunning) {
    if (std::optional<std::vector<Tile>> tiles = design::healed_tiles(plan, seed, control)) {
      return tiles;
    }
  }
  result.status = solver.run(control);
  if (result.status == Status::kSolved) {
    return solver.tiles();
  }
  if (result.status != Status::kCancelled && !hinted) {
    // The tile that stands for cut cells has no name.
    Conflict conflict = solver.conflict().value_or(Conflict{});
    std::erase(conflict.tiles, plan.model.rules.tiles());
    std::erase(conflict.neighbour_tiles, plan.model.rules.tiles());
    result.explanation = explain(plan.model, solver, conflict);
  }
  return std::nullopt;
}

/// Solves and mends until all of the rules hold.
TileResult obey(const Plan& plan, const design::Hints& given, std::uint64_t seed,
                const Control& control) {
  // A small map has little room to patch, and is cheap to start again.
  const Cell most = std::clamp<Cell>(100'000 / plan.cells(), 4, 12);
  TileResult result{Status::kRunning, plan.map, {}, {}, {}};
  std::map<std::string, design::Hints> helps;
  for (unsigned attempt = 0; attempt < most; ++attempt) {
    design::Hints hints = given;
    for (const auto& [name, help] : helps) {
      hints.limits.insert(hints.limits.end(), help.limits.begin(), help.limits.end());
      hints.weights.insert(hints.weights.end(), help.weights.begin(), help.weights.end());
    }
    const std::uint64_t own_seed = attempt == 0 ? seed : Random(seed, attempt).next();
    std::optional<std::vector<Tile>> tiles =
        first_tiles(plan, std::move(hints), own_seed, control, result);
    if (!tiles && (helps.empty() || control.cancelled())) {
      break;
    }
    result.status = Status::kGaveUp;
    if (!tiles) {
      helps.clear();
      continue;
    }
    Mender mender(plan, std::move(*tiles), Random(own_seed).next(), control);
    const double walkable = walkable_share(plan, mender.shown());
    std::optional<Unmet> unmet = mend(mender, attempt);
    if (control.cancelled()) {
      return {Status::kCancelled, plan.map, {}, {}, {}};
    }
    if (!unmet) {
      result = {Status::kSolved,
                plan.map,
                {{"cells", static_cast<double>(plan.cells())}, {"attempts", attempt + 1.0}},
                {},
                {}};
      result.metrics.insert(result.metrics.end(), plan.design.paths.empty() ? 0 : 1,
                            {"walkable_unjoined", walkable});
      result.map.cells = mender.shown();
      break;
    }
    result.explanation = fmt::format(
        "No map could be made to obey {}. The tiles or the other rules may not allow it.",
        unmet->name);
    // Healing must not start afresh.
    helps[unmet->name] = plan.design.healed.empty() ? std::move(unmet->hints) : design::Hints();
    std::erase_if(helps[unmet->name].limits,
                  [](const Design::Limit& limit) { return limit.cells.empty(); });
  }
  return result;
}

/// Where patches have failed, a search may yet find a small map, or prove that there is none.
void search_exactly(const Plan& plan, std::uint64_t seed, const Control& control,
                    TileResult& result) {
  Constraints constraints = design::preferences_of(plan);
  for (const design::ExactRule& rule : design::exact_rules(plan)) {
    constraints.push_back(rule.make());
  }
  Solver solver(plan.problem, plan.params.solver, seed, std::move(constraints));
  result.status = design::search_briefly(solver, control);
  if (result.status == Status::kImpossible) {
    result.explanation = "No map obeys all of the rules.";
  }
  if (result.status == Status::kSolved) {
    result.explanation.clear();
    result.metrics = {{"cells", static_cast<double>(plan.cells())}};
    result.map.cells = Mender(plan, solver.tiles(), seed, control).shown();
  }
}

/// By how much each share is over what was asked.
std::vector<double> excesses(const Plan& plan, const TileMap& map) {
  std::vector<double> all;
  all.reserve(plan.design.shares.size());
  for (const Design::Share& share : plan.design.shares) {
    all.push_back(cells_showing(plan, map.cells, share.entries) / uncut_cells(plan) - share.share);
  }
  return all;
}

/// Patches cannot take out a road that crosses the map. So where a share is still missed, the map
/// is solved again with heavier weights, or around areas that are given to it from the start.
void close_in_on_shares(const Plan& plan, std::uint64_t seed, const Control& control,
                        TileResult& result) {
  const auto miss = [&](const TileMap& map) {
    double worst = 0;
    std::ranges::for_each(excesses(plan, map),
                          [&](double excess) { worst = std::max(worst, std::abs(excess)); });
    return worst;
  };
  const std::vector<double> first = excesses(plan, result.map);
  Random random(seed, UINT32_MAX);
  constexpr std::array<std::pair<double, float>, 7> kPushes{
      {{0, 30}, {0, 1000}, {0.4, 1}, {0.7, 1}, {0, 3e4F}, {0.9, 30}, {1, 1}}};
  for (const auto& [part, factor] : kPushes) {
    if (miss(result.map) <= kMissed + 1 / uncut_cells(plan) || !plan.design.healed.empty()) {
      return;
    }
    const design::Hints hints = design::hints_for_shares(plan, first, part, factor, random);
    TileResult other = obey(plan, hints, random.next(), control);
    if (other.status == Status::kSolved && miss(other.map) < miss(result.map)) {
      result = std::move(other);
    } else if (other.status == Status::kCancelled) {
      result = std::move(other);
      return;
    }
  }
}

}  // namespace

Designer::Designer(TileModel model, const MapParams& params, Design design)
    : plan_(std::make_shared<const Plan>(std::move(model), params, std::move(design))) {}

const TileModel& Designer::model() const { return plan_->model; }
const Design& Designer::design() const { return plan_->design; }
const TileMap& Designer::blank_map() const { return plan_->map; }
std::uint64_t Designer::memory() const {
  return estimate_memory(plan_->problem) + std::uint64_t{28} * plan_->cells();
}

Entries Designer::possible(Cell cell) const {
  if (cell >= plan_->cells()) {
    fail("The map has no cell {}.", cell);
  }
  Entries entries(plan_->map.legend->entries.size());
  const Solver solver(plan_->problem, plan_->params.solver, 0);
  if (solver.status() != Status::kImpossible) {
    for (const Tile tile : solver.candidates(plan_->sources[cell])) {
      entries[plan_->shown(tile, cell)] = true;
    }
  }
  return entries;
}

TileResult Designer::generate(std::uint64_t seed, const Control& control) const {
  const Plan& plan = *plan_;
  TileResult result = obey(plan, {}, seed, control);
  if (result.status == Status::kSolved) {
    close_in_on_shares(plan, seed, control, result);
  } else if (result.status == Status::kGaveUp && plan.design.healed.empty()) {
    search_exactly(plan, seed, control, result);
  }
  if (result.status == Status::kSolved) {
    add_metrics(plan, result);
  } else if (result.status != Status::kCancelled) {
    if (const std::optional<std::string> conflict = design::find_conflict(plan, control)) {
      result.status = Status::kImpossible;
      result.explanation = *conflict;
    }
  }
  return result;
}

}  // namespace holm
