// Finds few rules that conflict, by halving (Junker's QuickXplain, 2004). Each cell of a limit is a
// rule of its own here, so that two pins are named and not a whole painted map.

#include <fmt/format.h>

#include "design/exact.hpp"

namespace holm::design {
namespace {

struct Rule {
  /// Into the limits, or with `kNoCell` into the exact rules.
  std::size_t index;
  Cell cell;
};

/// Whether counts that share no entry need more cells than the map has, or than a count that covers
/// them allows. A search would have to try every map to see that.
bool outnumber(std::vector<const Design::Count*> counts, const Plan& plan) {
  std::ranges::stable_sort(counts, std::greater(), &Design::Count::least);
  const auto overflows = [&](const Design::Count* cover) {
    Entries left = cover->entries;
    std::uint64_t needed = 0;
    for (const Design::Count* count : counts) {
      if (std::ranges::equal(count->entries, left, std::less_equal())) {
        std::transform(left.begin(), left.end(), count->entries.begin(), left.begin(), std::not_equal_to());
        needed += count->least;
      }
    }
    return needed > cover->most;
  };
  const Design::Count map{"", Entries(plan.model.legend->entries.size(), true), 0, plan.cells()};
  return overflows(&map) || std::ranges::any_of(counts, overflows);
}

class Detective {
 public:
  Detective(const Plan& plan, const Control& control)
      : plan_(&plan), control_(&control), rules_(exact_rules(plan)) {
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      suspects_.push_back({index, kNoCell});
    }
    for (std::size_t index = 0; index < plan.design.limits.size(); ++index) {
      std::ranges::transform(plan.design.limits[index].cells, std::back_inserter(suspects_),
                             [&](Cell cell) { return Rule{index, cell}; });
    }
  }

  std::optional<std::vector<Rule>> find() {
    // Propagation alone is much the quicker, where that shows it.
    for (const bool search : {false, true}) {
      searches_ = search;
      if (conflict(suspects_.size())) {
        return narrow();
      }
    }
    return std::nullopt;
  }

 private:
  /// Again and again, the shortest run of suspects that conflicts ends in a culprit.
  std::vector<Rule> narrow() {
    constexpr std::size_t kMostCulprits = 24;
    std::size_t end = suspects_.size();
    while (end > 0 && culprits_.size() < kMostCulprits && !conflict(0)) {
      std::size_t harmless = 0;
      while (end - harmless > 1) {
        const std::size_t middle = (harmless + end) / 2;
        (conflict(middle) ? end : harmless) = middle;
      }
      culprits_.push_back(suspects_[--end]);
    }
    if (culprits_.size() == kMostCulprits) {
      culprits_.insert(culprits_.end(), suspects_.rend() - static_cast<std::ptrdiff_t>(end),
                       suspects_.rend());
    }
    return {culprits_.rbegin(), culprits_.rend()};
  }

  /// Whether the culprits and the first `count` suspects are proved to conflict.
  [[nodiscard]] bool conflict(std::size_t count) const {
    const Design& design = plan_->design;
    std::vector<Design::Limit> limits(design.limits.size());
    Constraints constraints;
std::vector<const Design::Count*> counts;
    const auto add = [&](const Rule& rule) {
      if (rule.cell == kNoCell) {
        constraints.push_back(rules_[rule.index].make());
counts.push_back(rules_[rule.index].count);
        return;
      }
      if (limits[rule.index].cells.empty()) {
        limits[rule.index].entries = design.limits[rule.index].entries;
      }
      limits[rule.index].cells.push_back(rule.cell);
    };
    std::ranges::for_each(culprits_, add);
    std::ranges::for_each(std::span(suspects_).first(count), add);
    std::erase(counts, nullptr);
if (outnumber(counts, *plan_)) {
return true;
}
SolverParams params = exact_params(*plan_);
    params.budget = searches_ ? params.budget / 4 + 2 : 2;
    return Solver(plan_->problem_with(limits), params, 0, std::move(constraints))
               .run({control_->cancel, {}}) == Status::kImpossible;
  }

  const Plan* plan_;
  const Control* control_;
  std::vector<ExactRule> rules_;
  std::vector<Rule> suspects_;
  std::vector<Rule> culprits_;
  bool searches_ = false;
};

}  // namespace

std::optional<std::string> find_conflict(const Plan& plan, const Control& control) {
  constexpr std::size_t kNamed = 8;
  const std::optional<std::vector<Rule>> rules = Detective(plan, control).find();
  if (!rules || rules->empty()) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (const Rule& rule : std::span(*rules).first(std::min(rules->size(), kNamed))) {
    names.push_back(rule.cell == kNoCell
                        ? exact_rules(plan)[rule.index].name
                        : fmt::format("{} at {}", plan.design.limits[rule.index].name,
                                      plan.name_of(rule.cell)));
  }
  if (rules->size() > kNamed) {
    names.push_back(fmt::format("and {} more", rules->size() - kNamed));
  }
  return rules->size() == 1 ? fmt::format("No map obeys this: {}.", names.front())
                            : fmt::format("No map obeys all of these: {}. Remove one of them.",
                                          fmt::join(names, "; "));
}

}  // namespace holm::design
