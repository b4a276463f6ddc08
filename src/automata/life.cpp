#include "holm/life.hpp"

#include <algorithm>
#include <array>

#include "automata/rectangles.hpp"
#include "automata/soup.hpp"
#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

constexpr std::uint32_t kAllCounts = 0x1ff;

/// The same rule for cells that are stored inverted before the step, after it, or both.
CellRule inverted(CellRule rule, bool before, bool after) {
  const auto reversed = [](std::uint32_t counts) {
    std::uint32_t result = 0;
    for (unsigned count = 0; count <= 8; ++count) {
      result |= (counts >> count & 1U) << (8 - count);
    }
    return result;
  };
  if (before) {
    rule = {2, reversed(rule.survival), reversed(rule.birth)};
  }
  return after ? CellRule{2, rule.birth ^ kAllCounts, rule.survival ^ kAllCounts} : rule;
}

/// B0 brings the whole background to life: for good with S8, and else at every other step.
std::vector<CellRule> rules_in_turn(const Pattern& pattern) {
  const CellRule& rule = pattern.rule;
  if ((rule.birth & 1U) == 0 || !pattern.against_background) {
    return {rule};
  }
  if ((rule.survival >> 8U & 1U) != 0) {
    return {inverted(rule, true, true)};
  }
  const bool odd = pattern.generation % 2 != 0;
  return {inverted(rule, odd, !odd), inverted(rule, !odd, odd)};
}

Plane moved(const Plane& cells, std::int64_t east, std::int64_t south) {
  std::vector<LiveRun> runs;
  cells.for_each_run(
      [&](const LiveRun& run) { runs.push_back({run.y + south, run.x + east, run.length}); });
  return Plane(runs);
}

/// The rows so far stay, and the last is stepped. Without bounds, a ring wide enough that nothing
/// meets round its back stands for the endless line.
void advance_line(Pattern& pattern, std::uint64_t steps, const Control& control) {
  const auto more = static_cast<std::int64_t>(steps);
  const Rectangle live =
      around(pattern.cells.bounds(), {0, 0, 1, 1 + static_cast<std::int64_t>(pattern.generation)});
  Rectangle area = pattern.bounds ? pattern.bounds->area : widened(live, more + 1, 0);
  const auto last = static_cast<std::size_t>(area.height - 1);
  area = between(divide_down(area.x, 64) * 64, area.y, area.right(), area.bottom() + more);
  BitGrid history = pattern.cells.window(area);
  // Under an odd rule, empty space has come to life in some of the rows so far.
  bool background = false;
  for (std::int64_t y = 0; !pattern.bounds && y <= static_cast<std::int64_t>(pattern.generation);
       ++y) {
    if (background) {
      history.set_run(0, static_cast<std::size_t>(live.x - area.x),
                      static_cast<std::size_t>(y - area.y));
      history.set_run(static_cast<std::size_t>(live.right() - area.x), history.width(),
                      static_cast<std::size_t>(y - area.y));
    }
    background = ((background ? pattern.rule.survival >> 3U : pattern.rule.birth) & 1U) != 0;
  }
  BitGrid line = history.cropped(0, last, history.width(), 1);
  for (std::size_t y = last + 1; y < history.rows() && !control.cancelled(); ++y) {
    evolve(line, {&pattern.rule, 1}, pattern.bounds ? pattern.bounds->edges : Edges::kWrap, 1);
    std::ranges::copy(line.row(0), history.row(y).begin());
  }
  pattern.cells = Plane(std::move(history), area.x / 64, area.y);
  if (pattern.bounds) {
    pattern.bounds->area = area;
  }
}

/// `T31,20` is a torus and `P31,20` a plane, each with its middle at the origin.
Pattern::Bounds parse_bounds(std::string_view text) {
  const std::string shape = lower(trim(text));
  constexpr std::array<std::pair<char, std::string_view>, 3> kOthers{
      {{'k', "Klein bottle"}, {'c', "cross-surface"}, {'s', "sphere"}}};
  for (const auto& [letter, name] : kOthers) {
    if (shape.starts_with(letter)) {
      fail("\"{}\" is a {}. Holm has bounded planes (P) and toruses (T).", text, name);
    }
  }
  const std::vector<std::string_view> sides =
      split(std::string_view(shape).substr(shape.empty() ? 0 : 1), ',');
  const int width = parse_number<int>(sides.front()).value_or(0);
  const int height = parse_number<int>(sides.back()).value_or(0);
  if (!(shape.starts_with('t') || shape.starts_with('p')) || sides.size() > 2 ||
      std::min(width, height) < 1) {
    fail(
        "\"{}\" is not a grid that Holm has. It takes P or T and two sides, as in T64,48, with no "
        "shift and no endless side.",
        text);
  }
  return {{-(width / 2), -(height / 2), width, height},
          shape.starts_with('t') ? Edges::kWrap : Edges::kDead};
}

}  // namespace

void set_rule(Pattern& pattern, std::string_view text, bool bounds_only) {
  const std::size_t colon = text.find(':');
  if (!bounds_only) {
    pattern.rule = parse_rule(text.substr(0, colon));
  }
  if (colon != std::string_view::npos) {
    pattern.bounds = parse_bounds(text.substr(colon + 1));
  }
}

Params describe(LifeParams& params) {
  static constexpr auto kEdges = names("dead", "live", "wrap", "auto");
  return {
      {"steps", &params.steps, "The generations to run.", "", 0, 2'000'000'000},
      {"rule", &params.rule,
       "Birth and survival counts, as in B3/S23, or W0 to W255 for one dimension. Without it, the "
       "pattern's own, or Life."},
      {"size", &params.size,
       "A grid with edges, with the pattern in its middle. Without it, the plane has no bounds "
       "unless the rule gives some, and a soup is 128x128."},
      {"edges", Choice(&params.edges, kEdges),
       "What lies outside a grid with edges. With auto, what the rule says, or dead cells."},
      {"fill", &params.fill, "Without a pattern: the share of the cells that start alive.", "", 0,
       1},
  };
}

std::uint64_t hash(const Pattern& pattern) { return pattern.cells.hash(); }

Rectangle frame_of(const Pattern& pattern) {
  return pattern.bounds ? pattern.bounds->area : pattern.cells.bounds();
}

Pattern starting_pattern(std::optional<Pattern> pattern, const LifeParams& params,
                         std::uint64_t seed) {
  constexpr int kSoupSide = 128;
  check_params(params);
  if (params.size.depth != 0) {
    fail("--size {}: patterns are flat. For cubes, use holm cave.", to_string(params.size));
  }
  Pattern start = pattern ? std::move(*pattern) : Pattern();
  if (!params.rule.empty()) {
    at_place("--rule", [&] { set_rule(start, params.rule); });
  }
  Pattern::Bounds bounds =
      start.bounds.value_or(Pattern::Bounds{{0, 0, kSoupSide, kSoupSide}, Edges::kDead});
  bounds.edges = params.edges == LifeEdges::kAuto ? bounds.edges : static_cast<Edges>(params.edges);
  if (pattern && params.size.width == 0 && params.rule.find(':') == std::string::npos) {
    if (!start.bounds && params.edges != LifeEdges::kAuto) {
      fail("--edges needs --size, since a plane without bounds has no edges.");
    }
    start.bounds = start.bounds ? std::optional(bounds) : std::nullopt;
    return start;
  }
  const Size size = squared(params.size);
  const Rectangle live = start.cells.bounds();
  Rectangle area = size.width != 0 ? Rectangle{0, 0, size.width, size.height}
                                   : Rectangle{0, 0, bounds.area.width, bounds.area.height};
  if (start.rule.dimensions == 1) {
    area.height = std::max<std::int64_t>(1, live.height);
  }
  if (live.width > area.width || live.height > area.height) {
    fail("The pattern is {}x{}, which does not fit a grid of {}x{}. Give a larger --size.",
         live.width, live.height, area.width, area.height);
  }
  start.cells = pattern ? moved(start.cells, area.width / 2 - live.width / 2 - live.x,
                                area.height / 2 - live.height / 2 - live.y)
                        : Plane(automata::random_cells({seed, params.fill}, area));
  start.bounds = {area, bounds.edges};
  start.against_background = params.rule.find(':') != std::string::npos;
  return start;
}

void advance(Pattern& pattern, std::uint64_t steps, const Control& control) {
  if (pattern.bounds && (pattern.bounds->area.x != 0 || pattern.bounds->area.y != 0)) {
    Rectangle& area = pattern.bounds->area;
    pattern.cells = moved(pattern.cells, -area.x, -area.y);
    area = {0, 0, area.width, area.height};
  }
  if (pattern.rule.dimensions == 1) {
    advance_line(pattern, steps, control);
  } else if (pattern.bounds) {
    BitGrid grid = pattern.cells.window(pattern.bounds->area);
    evolve(grid, rules_in_turn(pattern), pattern.bounds->edges, steps, control);
    pattern.cells = Plane(std::move(grid));
  } else {
    pattern.cells.evolve(rules_in_turn(pattern), steps, control);
  }
  pattern.generation += steps;
}

std::vector<Metric> metrics_of(const Pattern& pattern) {
  const Rectangle live = pattern.cells.bounds();
  return {{"population", static_cast<double>(pattern.cells.population())},
          {"generation", static_cast<double>(pattern.generation)},
          {"width", static_cast<double>(live.width)},
          {"height", static_cast<double>(live.height)}};
}

}  // namespace holm
