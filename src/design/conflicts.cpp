// Finds few rules that conflict, by halving (Junker's QuickXplain, 2004). Each cell of a limit is a
// rule of its own here, so that two pins are named and not a whole painted map.

#include <fmt/format.h>

#include <utility>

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
  // They lie in one list, so their addresses settle ties.
  std::ranges::sort(counts, {},
                    [](const Design::Count* count) { return std::pair(~count->least, count); });
  const auto overflows = [&](const Design::Count* cover) {
    Entries left = cover->entries;
    std::uint64_t needed = 0;
    for (const Design::Count* count : counts) {
      if (std::ranges::equal(count->entries, left, std::less_equal())) {
        for (std::size_t entry = 0; entry < left.size(); ++entry) {
          left[entry] = left[entry] && !count->entries[entry];
        }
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
    Solver solver(plan_->problem_with(limits), plan_->params.solver, 0, std::move(constraints));
    return (searches_ ? search_briefly(solver, *control_) : solver.step()) == Status::kImpossible;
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
  // A limit with many of its cells to blame is named once.
  constexpr std::size_t kCellsNamed = 3;
  std::vector<std::size_t> blamed(plan.design.limits.size());
  for (const Rule& rule : *rules) {
    if (rule.cell != kNoCell) {
      ++blamed[rule.index];
    }
  }
  std::vector<std::string> names;
  for (const Rule& rule : *rules) {
    if (rule.cell == kNoCell) {
      names.push_back(exact_rules(plan)[rule.index].name);
    } else if (blamed[rule.index] <= kCellsNamed && blamed[rule.index] > 0) {
      names.push_back(
          fmt::format("{} at {}", plan.design.limits[rule.index].name, plan.name_of(rule.cell)));
    } else if (std::exchange(blamed[rule.index], 0) > 0) {
      names.push_back(fmt::format("{}, from {} on", plan.design.limits[rule.index].name,
                                  plan.name_of(rule.cell)));
    }
  }
  if (const std::size_t count = names.size(); count > kNamed) {
    names.resize(kNamed);
    names.push_back(fmt::format("and {} more", count - kNamed));
  }
  const std::string_view map = plan.design.cut.empty() ? "map" : "map with these cells cut out";
  return names.size() == 1 ? fmt::format("No {} obeys this: {}.", map, names.front())
                           : fmt::format("No {} obeys all of these: {}. Remove one of them.", map,
                                         fmt::join(names, "; "));
}

}  // namespace holm::design
