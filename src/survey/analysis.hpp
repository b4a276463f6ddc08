#pragma once

// What a survey's runs show.

#include "survey/store.hpp"

namespace holm {

/// A metric over the valid runs, in their order.
struct Series {
  Series(std::string its_name, std::vector<double> its_values);

  /// The nearest rank; `share` is from 0 to 1.
  [[nodiscard]] double percentile(double share) const;
  [[nodiscard]] bool varies() const { return sorted.front() < sorted.back(); }

  std::string name;
  std::vector<double> values;
  std::vector<double> sorted;
  double mean = 0;
  double deviation = 0;
};

/// Those that every run has. There must be a run.
std::vector<Series> series_of(std::span<const SurveyRun> valid);

double correlation(const Series& a, const Series& b);

/// The indices of the runs, from the one that is nearest to the median of every series.
std::vector<std::size_t> by_typicality(std::span<const Series> all, std::size_t runs);

struct Likeness {
  struct Pair {
    /// The share of their samples that differ.
    double difference;
    std::int64_t first;
    std::int64_t second;
  };

  /// Over all runs, those with the hash of an earlier one.
  std::size_t repeats = 0;
  /// The runs whose samples were compared, and the mean difference between two of them.
  std::size_t compared = 0;
  double usual = 0;
  /// The runs that differ from an earlier one by under a quarter of that, the nearest first.
  std::vector<Pair> near;
};

Likeness likeness_of(std::span<const SurveyRun> valid);

}  // namespace holm
