// A map is solved with its pins and preferences, and then patched towards each other rule in turn.
// A rule that is met guards every later patch.

#include <fmt/format.h>

#include <cmath>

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

/// The name of the first rule that it cannot meet, if any.
std::optional<std::string> mend(Mender& mender) {
  const Design& design = mender.plan().design;
  const auto meets = [&](std::unique_ptr<design::Goal> goal) {
    const bool met = goal->pursue();
    mender.guard(std::move(goal));
    return met;
  };
  for (const Design::Spacing& spacing : design.spacings) {
    if (!meets(design::spacing_goal(mender, spacing))) {
      return spacing.name;
    }
  }
  for (const Design::Count& count : design.counts) {
    if (!meets(design::count_goal(mender, count))) {
      return count.name;
    }
  }
  if (design.paths && !meets(design::paths_goal(mender, *design.paths))) {
    return design.paths->name;
  }
  for (const Design::Share& share : design.shares) {
    constexpr double kNear = 0.005;
    const auto cells = [&](double part) {
      return static_cast<Cell>(std::lround(std::max(0.0, part) * uncut_cells(mender.plan())));
    };
    meets(design::count_goal(mender, {share.name, share.entries, cells(share.share - kNear),
                                      cells(share.share + kNear)}));
  }
  return std::nullopt;
}

void add_metrics(const Plan& plan, TileResult& result) {
  const Design& design = plan.design;
  for (std::size_t index = 0; const Design::Share& share : design.shares) {
    result.metrics.push_back({plan.metric_names[index++], share.share});
    result.metrics.push_back(
        {plan.metric_names[index++],
         cells_showing(plan, result.map.cells, share.entries) / uncut_cells(plan)});
  }
  if (design.paths) {
    Entries walkable(design.paths->exits.begin(), design.paths->exits.end());
    result.metrics.push_back(
        {"walkable", cells_showing(plan, result.map.cells, walkable) / uncut_cells(plan)});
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
std::optional<std::vector<Tile>> first_tiles(const Plan& plan, const Problem& problem,
                                             std::uint64_t seed, const Control& control,
                                             TileResult& result) {
  Solver solver(problem, plan.params.solver, seed, design::preferences_of(plan));
  if (!plan.design.healed.empty() && solver.status() == Status::kRunning) {
    if (std::optional<std::vector<Tile>> tiles = design::healed_tiles(plan, seed, control)) {
      return tiles;
    }
  }
  result.status = solver.run(control);
  if (result.status == Status::kSolved) {
    return solver.tiles();
  }
  if (result.status != Status::kCancelled) {
    // The tile that stands for cut cells has no name.
    Conflict conflict = solver.conflict().value_or(Conflict{});
    std::erase(conflict.tiles, plan.model.rules.tiles());
    std::erase(conflict.neighbour_tiles, plan.model.rules.tiles());
    result.explanation = explain(plan.model, solver, conflict);
  }
  return std::nullopt;
}

/// Solves and mends until all of the rules hold.
TileResult obey(const Plan& plan, const Problem& problem, std::uint64_t seed,
                const Control& control) {
  // A small map has little room to patch, and is cheap to start again.
  const std::uint64_t attempts = std::clamp<std::uint64_t>(16'000 / plan.cells(), 2, 12);
  TileResult result{Status::kRunning, plan.map, {}, {}, {}};
  for (std::uint64_t attempt = 0; attempt < attempts; ++attempt) {
    const std::uint64_t own_seed = attempt == 0 ? seed : Random(seed, attempt).next();
    std::optional<std::vector<Tile>> tiles = first_tiles(plan, problem, own_seed, control, result);
    if (!tiles) {
      break;
    }
    Mender mender(plan, std::move(*tiles), Random(own_seed).next(), control);
    const std::optional<std::string> unmet = mend(mender);
    if (control.cancelled()) {
      return {Status::kCancelled, plan.map, {}, {}, {}};
    }
    if (!unmet) {
      result = {Status::kSolved,
                plan.map,
                {{"cells", static_cast<double>(plan.cells())},
                 {"attempts", static_cast<double>(attempt + 1)}},
                {},
                {}};
      result.map.cells = mender.shown();
      break;
    }
    result.status = Status::kGaveUp;
    result.explanation = fmt::format(
        "No map in {} attempts could be made to obey {}. The tiles or the other rules may not "
        "allow it.",
        attempts, *unmet);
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
  Solver solver(plan.problem, design::exact_params(plan), seed, std::move(constraints));
  result.status = solver.run(control);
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
/// is solved again around ever larger areas that are given to it from the start.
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
  for (const double part : {0.4, 0.7, 0.9, 1.0}) {
    if (miss(result.map) <= kMissed + 1 / uncut_cells(plan) || !plan.design.healed.empty()) {
      return;
    }
    std::vector<Design::Limit> limits = design::areas_for_shares(plan, first, part, random);
    limits.insert(limits.end(), plan.design.limits.begin(), plan.design.limits.end());
    TileResult other = obey(plan, plan.problem_with(limits), random.next(), control);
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

TileResult Designer::generate(std::uint64_t seed, const Control& control) const {
  const Plan& plan = *plan_;
  TileResult result = obey(plan, plan.problem, seed, control);
  if (result.status == Status::kSolved) {
    close_in_on_shares(plan, seed, control, result);
  } else if (result.status == Status::kGaveUp) {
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
