#include "holm/doctor.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

/// Keeps the gravest of each kind, and drops any that repeats a mend.
Diagnosis ranked(doctor::Findings all, int most) {
  std::set<std::tuple<Finding::Severity, Finding::Kind, std::size_t>> order;
  for (std::size_t index = 0; index < all.size(); ++index) {
    order.emplace(all[index].severity, all[index].kind, index);
  }
  Diagnosis diagnosis;
  std::set<std::tuple<Finding::Kind, std::string, std::string>> said;
  std::map<Finding::Kind, int> counts;
  std::map<std::string, std::size_t> group_of;
  std::vector<doctor::Findings> groups;
  for (const auto& [severity, kind, index] : order) {
    Finding& finding = all[index];
    if (!said.emplace(kind, finding.subject, finding.mend).second) {
      continue;
    }
    if (++counts[kind] > most && most > 0) {
      ++diagnosis.omitted;
      continue;
    }
    const std::size_t group = group_of.emplace(finding.subject, groups.size()).first->second;
    groups.resize(group_of.size());
    groups[group].push_back(std::move(finding));
  }
  for (doctor::Findings& group : groups) {
    std::ranges::move(group, std::back_inserter(diagnosis.findings));
  }
  return diagnosis;
}

}  // namespace

std::string_view to_string(Finding::Kind kind) {
  static constexpr auto kNames =
      names("denied", "near-miss", "reversed-socket", "unfit-face", "never-appears", "border-only",
            "separate-family", "zero-weight", "no-map", "missing-transition", "missing-corner",
            "missing-meeting", "repairs");
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view to_string(Finding::Severity severity) {
  return names("error", "warning", "note")[static_cast<std::size_t>(severity)];
}

Params describe(DoctorParams& params) {
  return {
      {"most", &params.most, "Report at most this many findings of each kind; 0 is all.", "", 0,
       1'000'000},
      {"trials", &params.trials,
       "Solve this many maps, from seed 1 on, to see which tiles cause repairs.", "", 0, 1000},
  };
}

Diagnosis diagnose(const TileModel& model, const DoctorParams& params) {
  check_params(params);
  const doctor::Chart chart(as_drawn(model));
  doctor::Findings findings;
  find_absences(chart, findings);
  find_families(chart, findings);
  find_needed_zeros(chart, findings);
  if (!chart.patterned()) {
    find_overruled(chart, findings);
    find_misfits(chart, findings);
    find_reversals(chart, findings);
    find_missing_transitions(chart, findings);
  }
  if (!chart.patterned() && chart.is_square()) {
    find_missing_corners(chart, findings);
  }
  run_trials(chart, model, params.trials, findings);
  return ranked(std::move(findings), params.most);
}

}  // namespace holm
