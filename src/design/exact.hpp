#pragma once

#include "design/plan.hpp"

namespace holm::design {

/// One of the design's counts, spacings or paths, as the solver can search with it. Each check
/// looks at the whole map, so it suits proofs and small maps.
struct ExactRule {
  std::string name;
  std::function<std::unique_ptr<Constraint>()> make;
  /// If it is one.
  const Design::Count* count = nullptr;
};

std::vector<ExactRule> exact_rules(const Plan& plan);

/// Searches with such rules, for about as long on any map.
Status search_briefly(Solver& solver, const Control& control);

/// A sentence that names a few of the design's rules that cannot hold together; or nothing if that
/// cannot be proved within a budget.
std::optional<std::string> find_conflict(const Plan& plan, const Control& control);

}  // namespace holm::design
