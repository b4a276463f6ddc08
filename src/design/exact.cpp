#include "design/exact.hpp"

#include "base/groups.hpp"
#include "design/spacing.hpp"

namespace holm::design {
namespace {

class CountCheck : public Constraint {
 public:
  CountCheck(const Plan& plan, const Design::Count& count)
      : plan_(&plan), count_(&count), members_(plan, count.entries) {}

  Cell check(const Domains& domains, std::span<const Cell> changed) override {
    Cell could = 0;
    Cell must = 0;
    for (Cell cell = 0; cell < plan_->cells(); ++cell) {
      could += members_.could(domains, cell) ? 1U : 0U;
      must += members_.must(domains, cell) ? 1U : 0U;
    }
    const Cell latest = changed.empty() ? 0 : changed.front();
    return could < count_->least || must > count_->most ? latest : kNoCell;
  }

 private:
  const Plan* plan_;
  const Design::Count* count_;
  EntrySet members_;
};

class SpacingCheck : public Constraint {
 public:
  SpacingCheck(const Plan& plan, const Design::Spacing& spacing)
      : plan_(&plan), distance_(spacing.distance), members_(plan, spacing.entries) {}

  Cell check(const Domains& domains, std::span<const Cell> /*changed*/) override {
    const auto is_member = [&](Cell cell) { return members_.must(domains, cell); };
    for (Cell cell = 0; cell < plan_->cells(); ++cell) {
      if (is_member(cell) && find_near(*plan_, cell, distance_, is_member) != kNoCell) {
        return plan_->sources[cell];
      }
    }
    return kNoCell;
  }

 private:
  const Plan* plan_;
  double distance_;
  EntrySet members_;
};

/// What must be joined is joined by the links that could be, and those that must be make no loop.
class PathsCheck : public Constraint {
 public:
  PathsCheck(const Plan& plan, const Design::Paths& paths)
      : plan_(&plan),
        paths_(&paths),
        walkable_(plan, entries_with(paths, Design::Paths::kWalkable)) {
    for (unsigned side = 0; side < plan.neighbours.sides(); ++side) {
      open_.emplace_back(plan, entries_with(paths, 1U << side));
    }
  }

  Cell check(const Domains& domains, std::span<const Cell> /*changed*/) override {
    Groups could(plan_->cells());
    Groups must(plan_->cells());
    std::vector<Cell> needed = paths_->places;
    for (Cell cell = 0; cell < plan_->cells(); ++cell) {
      for (unsigned side = 0; side < open_.size(); ++side) {
        const Cell next = plan_->neighbours.of(cell, side);
        EntrySet& back = open_[plan_->neighbours.back(cell, side)];
        if (next >= cell || !open_[side].could(domains, cell) || !back.could(domains, next)) {
          continue;
        }
        could.join(cell, next);
        if (!paths_->loops && open_[side].must(domains, cell) && back.must(domains, next) &&
            !must.join(cell, next)) {
          return plan_->sources[cell];
        }
      }
      if (paths_->places.empty() && walkable_.must(domains, cell)) {
        needed.push_back(cell);
      }
    }
    const auto apart = std::ranges::find_if(
        needed, [&](Cell cell) { return could.find(cell) != could.find(needed.front()); });
    return apart == needed.end() ? kNoCell : plan_->sources[*apart];
  }

 private:
  const Plan* plan_;
  const Design::Paths* paths_;
  EntrySet walkable_;
  std::vector<EntrySet> open_;
};

template <typename Check, typename Rule>
ExactRule exact(const Plan& plan, const Rule& rule) {
  return {rule.name, [&] { return std::make_unique<Check>(plan, rule); }};
}

}  // namespace

std::vector<ExactRule> exact_rules(const Plan& plan) {
  std::vector<ExactRule> rules;
  rules.reserve(plan.design.paths.size() + plan.design.counts.size() + plan.design.spacings.size());
  for (const Design::Paths& paths : plan.design.paths) {
    rules.push_back(exact<PathsCheck>(plan, paths));
  }
  for (const Design::Count& count : plan.design.counts) {
    rules.push_back(exact<CountCheck>(plan, count));
    rules.back().count = &count;
  }
  for (const Design::Spacing& spacing : plan.design.spacings) {
    rules.push_back(exact<SpacingCheck>(plan, spacing));
  }
  return rules;
}

Status search_briefly(Solver& solver, const Control& control) {
  constexpr Cell kCellsChecked = 2'000'000;
  for (Cell steps = 2 + kCellsChecked / (solver.grid().cells() + 16);
       steps > 0 && solver.status() == Status::kRunning && !control.cancelled(); --steps) {
    solver.step();
  }
  if (control.cancelled()) {
    return Status::kCancelled;
  }
  return solver.status() == Status::kRunning ? Status::kGaveUp : solver.status();
}

}  // namespace holm::design
