#include "survey/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace holm {
namespace {

double difference(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) {
    return 1;
  }
  std::uint32_t differing = 0;
  for (std::size_t index = 0; index < a.size(); ++index) {
    differing += a[index] != b[index] ? 1U : 0U;
  }
  return differing / static_cast<double>(a.size());
}

}  // namespace

Series::Series(std::string its_name, std::vector<double> its_values)
    : name(std::move(its_name)), values(std::move(its_values)), sorted(values) {
  std::ranges::sort(sorted);
  const auto count = static_cast<double>(values.size());
  mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  for (const double value : values) {
    deviation += (value - mean) * (value - mean);
  }
  deviation = std::sqrt(deviation / count);
}

double Series::percentile(double share) const {
  const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size())));
  return sorted[std::clamp<std::size_t>(rank, 1, sorted.size()) - 1];
}

std::vector<Series> series_of(std::span<const SurveyRun> valid) {
  std::map<std::string_view, std::vector<double>> columns;
  for (const SurveyRun& run : valid) {
    for (const auto& [name, value] : run.metrics) {
      columns[name].push_back(value);
    }
  }
  std::vector<Series> all;
  for (const auto& metric : valid.front().metrics) {
    if (std::vector<double>& values = columns[metric.first]; values.size() == valid.size()) {
      all.emplace_back(metric.first, std::move(values));
    }
  }
  return all;
}

double correlation(const Series& a, const Series& b) {
  double sum = 0;
  for (std::size_t index = 0; index < a.values.size(); ++index) {
    sum += (a.values[index] - a.mean) * (b.values[index] - b.mean);
  }
  return sum / static_cast<double>(a.values.size()) / a.deviation / b.deviation;
}

std::vector<std::size_t> by_typicality(std::span<const Series> all, std::size_t runs) {
  std::vector<double> oddity(runs);
  for (const Series& series : all) {
    for (std::size_t run = 0; run < runs; ++run) {
      oddity[run] += std::abs(series.values[run] - series.percentile(0.5)) / series.deviation;
    }
  }
  std::vector<std::size_t> order(runs);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t run) { return std::pair(oddity[run], run); });
  return order;
}

Likeness likeness_of(std::span<const SurveyRun> valid) {
  constexpr std::size_t kMostCompared = 3000;
  Likeness likeness;
  std::set<std::string_view> hashes;
  for (const SurveyRun& run : valid) {
    likeness.repeats += hashes.insert(run.hash).second ? 0U : 1U;
  }
  likeness.compared = valid.front().print.empty() ? 0 : std::min(valid.size(), kMostCompared);
  double pairs = 0;
  for (std::size_t later = 1; later < likeness.compared; ++later) {
    Likeness::Pair& nearest = likeness.near.emplace_back(Likeness::Pair{2, 0, valid[later].seed});
    for (const SurveyRun& earlier : valid.first(later)) {
      const double apart = difference(earlier.print, valid[later].print);
      likeness.usual += (apart - likeness.usual) / ++pairs;
      nearest = apart < nearest.difference ? Likeness::Pair{apart, earlier.seed, nearest.second}
                                           : nearest;
    }
  }
  std::erase_if(likeness.near,
                [&](const Likeness::Pair& pair) { return pair.difference > likeness.usual / 4; });
  std::ranges::sort(likeness.near, {}, [](const Likeness::Pair& pair) {
    return std::pair(pair.difference, pair.second);
  });
  return likeness;
}

}  // namespace holm
