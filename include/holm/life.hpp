#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "holm/automata.hpp"
#include "holm/params.hpp"
#include "holm/result.hpp"

namespace holm {

/// Cells with their rule, as a pattern file holds them. x runs east and y south.
struct Pattern {
  /// The place and the edges of a bounded grid.
  struct Bounds {
    Rectangle area;
    Edges edges;
  };

  Plane cells;
  CellRule rule;
  std::optional<Bounds> bounds;
  std::uint64_t generation = 0;
  /// Under a rule with B0, whether the cells are those that differ from the background, as in
  /// Golly. It is always so without bounds.
  bool against_background = true;
};

/// Covers the live cells and their places.
std::uint64_t hash(const Pattern& pattern);

/// The bounded grid's area, or else the bounds of the live cells.
Rectangle frame_of(const Pattern& pattern);

/// As `parse_rule`, with any bounds after a colon: `T64,48` for a torus, or `P64,48` for dead
/// edges.
void set_rule(Pattern& pattern, std::string_view text, bool bounds_only = false);

/// As `Edges`, or those of the pattern's rule.
enum class LifeEdges : std::uint8_t { kDead, kLive, kWrap, kAuto };

struct LifeParams {
  int steps = 100;
  std::string rule;
  Size size;
  LifeEdges edges = LifeEdges::kAuto;
  double fill = 0.4;
};

Params describe(LifeParams& params);

/// Gives `pattern` the rule and the bounds that `params` asks for; or, without one, makes a random
/// soup. Throws `Error` if the pattern does not fit.
Pattern starting_pattern(std::optional<Pattern> pattern, const LifeParams& params,
                         std::uint64_t seed);

/// Under a rule of one dimension, each step adds a row under the last.
void advance(Pattern& pattern, std::uint64_t steps, const Control& control = {});

std::vector<Metric> metrics_of(const Pattern& pattern);

}  // namespace holm
