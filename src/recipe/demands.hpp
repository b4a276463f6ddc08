#pragma once

// What users ask of a result's metrics, and the searches that meet it.

#include "recipe/job.hpp"

namespace holm {

/// `NAME=LOW..HIGH` as a user wrote it. An end that is left out is infinite.
struct Span {
  std::string name;
  double low = 0;
  double high = 0;
  double weight = 1;
  /// For messages.
  std::string place;
};

/// Takes `LOW..HIGH`, `LOW,HIGH` or one number, and any weight as `*2` or a third number.
Span parse_span(std::string_view text, const std::string& place);

struct DemandParams {
  std::vector<std::string> require;
  std::optional<int> tries;
  std::vector<std::string> aim;
  int candidates = 48;
  std::vector<std::string> vary;
  std::vector<std::string> difficulty;
};

Params describe(DemandParams& params);

struct Demands {
  std::vector<Span> required;
  std::optional<int> tries;
  std::vector<Span> targets;
  int candidates = 0;
  /// Named `STEP.KEY`.
  std::vector<Span> varied;
  /// From easy to hard.
  std::vector<Span> difficulty;
};

/// `place_of(key, text)` says where an entry was written. Throws `Error`.
Demands demands_of(const DemandParams& params,
                   const std::function<std::string(std::string_view, std::string_view)>& place_of);

/// Adds the metric `difficulty`, if that is defined.
void add_difficulty(const Demands& demands, Report& report);

/// Rejects a result that is not as required.
void judge(std::span<const Span> required, Report& report);

/// Makes results until one is valid and as required, or the tries are spent. The first has `seed`.
Made retried(const Demands& demands, std::uint64_t seed,
             const std::function<Made(std::uint64_t)>& make);

/// The nearest to the targets that a search finds. `make` gets a seed, and a text for each varied
/// parameter or none; `whole` says which of those take whole numbers.
Made aimed(const Demands& demands, const std::vector<bool>& whole, std::uint64_t seed,
           const std::function<Made(std::uint64_t, std::span<const std::string>)>& make);

/// Throws `Error`, with the span's place, if the report has no such metric.
double metric_for(const Span& span, const Report& report);

}  // namespace holm
