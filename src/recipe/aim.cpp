// The search for target metrics. The first third of the candidates are spread over the ranges; the
// rest lie ever closer around the best so far. Each has a new seed, since seeds move metrics too.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "recipe/demands.hpp"

namespace holm {
namespace {

constexpr double kNearEnough = 0.01;

struct Candidate {
  std::uint64_t seed = 0;
  /// From 0 to 1 along each range.
  std::vector<double> shares{};
  std::vector<std::string> values{};
  double miss = HUGE_VAL;
};

/// The root mean square of the errors, each as a share of its target; that of difficulty as it is.
double miss_of(std::span<const Span> targets, const Report& report) {
  double sum = 0;
  double weights = 0;
  for (const Span& target : targets) {
    const double scale = target.name == "difficulty" || target.low == 0 ? 1 : target.low;
    const double error = (metric_for(target, report) - target.low) / scale;
    sum += target.weight * error * error;
    weights += target.weight;
  }
  return std::sqrt(sum / weights);
}

/// `reach` is how far it may lie from `near`, or 0 for anywhere.
Candidate draw(std::span<const Span> ranges, const std::vector<bool>& whole, const Candidate& near,
               double reach, Random& random) {
  constexpr std::uint32_t kSeeds = 1'000'000'000;
  Candidate next{random.below(kSeeds)};
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const double chance = random.fraction();
    const double share = reach == 0 || near.shares.empty()
                             ? chance
                             : std::clamp(near.shares[index] + reach * (2 * chance - 1), 0.0, 1.0);
    // In steps of a thousandth, so that the value is short enough to type.
    const double value = ranges[index].low +
                         (ranges[index].high - ranges[index].low) * std::round(share * 1000) / 1000;
    next.shares.push_back(share);
    next.values.push_back(whole[index] ? std::to_string(std::llround(value))
                                       : fmt::format("{:.9g}", value));
  }
  return next;
}

void explain(const Demands& demands, const Candidate& best, int count, Report& report) {
  std::vector<std::string> got;
  got.reserve(demands.targets.size());
  for (const Span& target : demands.targets) {
    got.push_back(
        fmt::format("{} {:.4g} for {:.4g}", target.name, metric_for(target, report), target.low));
  }
  std::string flags = fmt::format("--seed {}", best.seed);
  report.metrics.push_back({"miss", best.miss});
  report.metrics.push_back({"candidates", static_cast<double>(count)});
  for (std::size_t index = 0; index < best.values.size(); ++index) {
    flags += fmt::format(" --set {}={}", demands.varied[index].name, best.values[index]);
    report.metrics.push_back({"set " + demands.varied[index].name,
                              parse_number<double>(best.values[index]).value_or(0)});
  }
  report.found = flags;
  report.remarks.push_back(fmt::format("The nearest of {} has {}. Without the aim, {} makes it.",
                                       counted(static_cast<std::size_t>(count), "candidate"),
                                       fmt::join(got, ", "), flags));
}

}  // namespace

Made aimed(const Demands& demands, const std::vector<bool>& whole, std::uint64_t seed,
           const std::function<Made(std::uint64_t, std::span<const std::string>)>& make) {
  Random random(seed);
  Candidate best;
  Made kept;
  double milliseconds = 0;
  int count = 0;
  for (; count < demands.candidates && best.miss > kNearEnough; ++count) {
    const double left = 1 - static_cast<double>(count) / demands.candidates;
    Candidate next =
        draw(demands.varied, whole, best, left > 2.0 / 3 ? 0 : 0.03 + 0.4 * left * left, random);
    Made made = make(next.seed, next.values);
    milliseconds += made.report.milliseconds;
    if (made.report.status == Status::kCancelled) {
      return made;
    }
    next.miss = made.report.ok ? miss_of(demands.targets, made.report) : HUGE_VAL;
    if (next.miss < best.miss || !kept.report.ok) {
      kept = std::move(made);
      best = kept.report.ok ? std::move(next) : Candidate();
    }
  }
  if (kept.report.ok) {
    explain(demands, best, count, kept.report);
  } else if (kept.report.status == Status::kImpossible && !demands.varied.empty()) {
    kept.report.status = Status::kGaveUp;
  }
  kept.report.milliseconds = milliseconds;
  return kept;
}

}  // namespace holm
