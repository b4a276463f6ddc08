#include "recipe/demands.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

constexpr int kUsualTries = 20;

double end_of(std::string_view text, double open) {
  text = trim(text);
  const bool percent = text.ends_with('%');
  const std::optional<double> number =
      parse_number<double>(text.substr(0, text.size() - (percent ? 1 : 0)));
  if (!text.empty() && (!number || std::isnan(*number))) {
    fail("\"{}\" is not a number. Write a range as 10..20, 10.. or ..20.", text);
  }
  return number.value_or(open) / (percent ? 100 : 1);
}

void check_span(std::string_view key, const Span& span) {
  const bool closed = std::isfinite(span.low) && std::isfinite(span.high);
  if (key != "difficulty" && span.low > span.high) {
    fail("{} must have its least before its most.", span.name);
  }
  if (key == "aim" && (!closed || span.low != span.high)) {
    fail("{} needs one number to aim at. For a range, use require.", span.name);
  }
  if (key == "aim" && span.name == "difficulty" && (span.low < 0 || span.low > 1)) {
    fail("difficulty runs from 0 to 1.");
  }
  if ((key == "vary" || key == "difficulty") && (!closed || span.low == span.high)) {
    fail("{} needs two different numbers, as in [10, 20].", span.name);
  }
  if (!std::isfinite(span.weight) || span.weight <= 0) {
    fail("the weight of {} must be above 0.", span.name);
  }
}

}  // namespace

Params describe(DemandParams& params) {
  return {
      {"require", &params.require,
       "METRIC=LEAST..MOST, of which either end may be left out: try again until a result has it."},
      {"tries", &params.tries,
       "The most results to make in search of one that is valid and as required. Without it, 1, or "
       "20 with a requirement.",
       "", 1, 100'000},
      {"aim", &params.aim, "METRIC=VALUE: search for the result that comes nearest."},
      {"candidates", &params.candidates, "The most results that such a search compares.", "", 1,
       100'000},
      {"vary", &params.vary, "STEP.KEY=LEAST..MOST: a parameter that it may change."},
      {"difficulty", &params.difficulty,
       "METRIC=EASY..HARD, and any *WEIGHT: the metric difficulty is the mean of these, each from "
       "0 to 1."}};
}

Span parse_span(std::string_view text, const std::string& place) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || trim(text.substr(equals + 1)).empty()) {
    fail("\"{}\" needs a name, = and a value, as in path_length=200..400.", text);
  }
  std::string value = replaced(replaced(std::string(text.substr(equals + 1)), "..", ","), "*", ",");
  std::erase_if(value, [](char letter) { return letter == '[' || letter == ']'; });
  const std::vector<std::string_view> parts = split(value, ',');
  const bool weighted =
      parts.size() == 3 || text.substr(equals).find('*') != std::string_view::npos;
  if (parts.size() > 3) {
    fail("\"{}\" has too many numbers.", text);
  }
  return {std::string(trim(text.substr(0, equals))), end_of(parts.front(), -HUGE_VAL),
          end_of(parts[parts.size() - (weighted ? 2 : 1)], HUGE_VAL),
          weighted ? end_of(parts.back(), 0) : 1, place};
}

Demands demands_of(const DemandParams& params,
                   const std::function<std::string(std::string_view, std::string_view)>& place_of) {
  const auto spans = [&](std::string_view key, const std::vector<std::string>& texts) {
    std::vector<Span> all;
    for (const std::string& text : texts) {
      const std::string place = place_of(key, text);
      at_place(place, [&] {
        Span span = parse_span(text, place);
        check_span(key, span);
        std::erase_if(all, [&](const Span& earlier) {
          return earlier.name == span.name && key != "require";
        });
        all.push_back(std::move(span));
      });
    }
    return all;
  };
  return {spans("require", params.require), params.tries,
          spans("aim", params.aim),         params.candidates,
          spans("vary", params.vary),       spans("difficulty", params.difficulty)};
}

double metric_for(const Span& span, const Report& report) {
  const auto found = std::ranges::find(report.metrics, span.name, &Metric::name);
  if (found == report.metrics.end()) {
    std::vector<std::string_view> known(report.metrics.size());
    std::ranges::transform(report.metrics, known.begin(), &Metric::name);
    fail("{}: there is no metric \"{}\". {}", span.place, span.name,
         span.name == "difficulty" ? "Define it under [difficulty] in a recipe."
                                   : suggest(span.name, known));
  }
  return found->value;
}

void judge(std::span<const Span> required, Report& report) {
  for (const Span& span : report.ok ? required : required.first(0)) {
    if (const double value = metric_for(span, report);
        report.ok && (std::isnan(value) || value < span.low || value > span.high)) {
      const std::string bound =
          value < span.low ? fmt::format("under {}", span.low) : fmt::format("over {}", span.high);
      report.ok = false;
      report.status = Status::kRejected;
      report.cause = fmt::format("{} {}", span.name, bound);
      report.explanation = fmt::format("{} is {:.6g}, {}.", span.name, value, bound);
    }
  }
}

void add_difficulty(const Demands& demands, Report& report) {
  if (demands.difficulty.empty() || !report.ok) {
    return;
  }
  double sum = 0;
  double weights = 0;
  for (const Span& span : demands.difficulty) {
    sum += span.weight *
           std::clamp((metric_for(span, report) - span.low) / (span.high - span.low), 0.0, 1.0);
    weights += span.weight;
  }
  report.metrics.push_back({"difficulty", sum / weights});
}

Made retried(const Demands& demands, std::uint64_t seed,
             const std::function<Made(std::uint64_t)>& make) {
  const int tries = demands.tries.value_or(demands.required.empty() ? 1 : kUsualTries);
  std::vector<Report::Rejection> rejections;
  double milliseconds = 0;
  for (int number = 1;; ++number) {
    Made made = make(number == 1 ? seed : Random(seed, static_cast<std::uint64_t>(number)).next());
    Report& report = made.report;
    judge(demands.required, report);
    if (report.cause.empty() && !report.ok) {
      report.cause = to_string(report.status);
    }
    milliseconds += report.milliseconds;
    std::ranges::move(report.rejections, std::back_inserter(rejections));
    const bool hopeless =
        report.status == Status::kImpossible || report.status == Status::kCancelled;
    if (!report.ok && !hopeless && tries > 1) {
      rejections.push_back({fmt::format("try {}: {}", number, report.explanation), report.cause});
    }
    if (report.ok || hopeless || number == tries) {
      if (tries > 1) {
        report.metrics.push_back({"tries", static_cast<double>(number)});
      }
      if (!report.ok && number > 1) {
        report.explanation =
            fmt::format("None of {} tries would do. In the last, {}", number, report.explanation);
      }
      report.rejections = std::move(rejections);
      report.milliseconds = milliseconds;
      return made;
    }
  }
}

}  // namespace holm
