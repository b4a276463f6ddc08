#include "cave/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm::cave {
namespace {

constexpr std::size_t kMostSteps = 1000;

struct Named {
  std::string_view name;
  std::string_view flat;
  std::string_view cubes;
};

/// Five walls of nine; five of eight; and a rule that wanders before it settles, into broad halls.
constexpr std::array<Named, 3> kNamed{{
    {"roguelike", "B5678/S45678*6", "B14-26/S13-26*6"},
    {"lecture", "B5678/S5678*5", "B15-26/S15-26*5"},
    {"caverns", "B4678/S35678*14 B5678/S45678*3", "B13,15-26/S12,14-26*14 B14-26/S13-26*3"},
}};

}  // namespace

std::vector<CellRule> parse_schedule(const CaveParams& params, bool cubes) {
  constexpr std::size_t kUsualSteps = 5;
  std::string text = params.rule;
  // A comma parts two rules too, unless it parts two counts.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t next = text.find_first_not_of(' ', at + 1);
    const bool before_count = next != std::string::npos && text[next] >= '0' && text[next] <= '9';
    text[at] = text[at] == ';' || (text[at] == ',' && !before_count) ? ' ' : text[at];
  }
  if (const auto* const named = std::ranges::find(kNamed, lower(trim(text)), &Named::name);
      named != kNamed.end()) {
    text = cubes ? named->cubes : named->flat;
  } else if (text.find('/') == std::string::npos && text.find_first_of("0123456789") > 1) {
    fail("\"{}\" is unknown. {} For a named rule's steps, use --steps.", params.rule,
         suggest(text, names(kNamed[0].name, kNamed[1].name, kNamed[2].name)));
  }
  std::vector<CellRule> schedule;
  const std::vector<std::string_view> stages = words(text);
  for (const std::string_view stage : stages) {
    const std::size_t star = stage.find_first_of("*x");
    const auto times = star == std::string_view::npos
                           ? std::optional(stages.size() == 1 ? kUsualSteps : 1)
                           : parse_number<std::size_t>(stage.substr(star + 1));
    if (!times || *times == 0 || *times > kMostSteps - schedule.size()) {
      fail("\"{}\" needs a number of steps after its *, and a schedule has at most {}.", stage,
           kMostSteps);
    }
    schedule.insert(schedule.end(), *times, parse_rule(stage.substr(0, star), cubes));
    if (schedule.back().dimensions == 1) {
      fail("{} is a rule for one dimension, which only holm life runs.", stage);
    }
  }
  if (params.steps) {
    schedule.resize(static_cast<std::size_t>(*params.steps), CellRule(schedule.back()));
  }
  return schedule;
}

double fill_for(double floor, double fill, double tolerance,
                const std::function<double(double)>& floor_with) {
  double change = 0.14;
  for (int round = 0;; ++round) {
    const double excess = floor_with(fill) - floor;
    if (round == 20 || tolerance >= 1 || std::abs(excess) <= std::min(tolerance, floor / 2)) {
      return fill;
    }
    fill = std::clamp(fill + (excess > 0 ? change : -change), 0.0, 1.0);
    change *= 0.75;
  }
}

}  // namespace holm::cave
