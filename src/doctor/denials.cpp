// Deny rules that take away what tiles or other rules need.

#include <algorithm>
#include <tuple>

#include "doctor/examinations.hpp"
#include "tileset/evidence.hpp"

namespace holm::doctor {
namespace {

/// A deny rule, and a neighbour that it takes from a face.
struct Denial {
  std::string origin;
  Tile neighbour;
};

/// Of the rules that take away wanted neighbours, the one that takes most.
template <typename Wanted>
std::optional<Denial> denial_at(const Chart& chart, Tile tile, Direction direction,
                                const Wanted& wanted) {
  std::optional<Denial> worst;
  std::ptrdiff_t most = 0;
  for (const Source& source : sources_of(chart.model(), tile, direction)) {
    if (const std::ptrdiff_t taken = std::ranges::count_if(source.tiles, wanted);
        source.kind == Source::Kind::kDeny && taken > most) {
      most = taken;
      worst = Denial{source.detail, *std::ranges::find_if(source.tiles, wanted)};
    }
  }
  return worst;
}

Finding denied(const Chart& chart, Tile tile, Direction direction, const Denial& denial,
               std::string_view effect) {
  Finding finding = chart.finding(
      Kind::kDenied, Severity::kError, {tile, denial.neighbour},
      fmt::format("The rule at {} keeps {} from the {} side of {}, {}.", denial.origin,
                  chart.name(denial.neighbour), chart.side_name(direction), chart.name(tile),
                  effect),
      fmt::format("Remove the rule at {}, or narrow it to fewer tiles or sides.", denial.origin));
  finding.where = denial.origin;
  finding.sketch = chart.sketch(tile, direction, denial.neighbour);
  return finding;
}

/// Whether the pairs of an allow rule are all denied; if so, the first of them.
std::optional<std::tuple<Tile, Direction, Tile>> overruled_pair(const Chart& chart,
                                                                const Ruling& ruling) {
  std::optional<std::tuple<Tile, Direction, Tile>> first;
  for (const Ruling::Block& block : ruling.blocks) {
    for (const Side side : block.sides) {
      const Direction direction = chart.direction_of(side);
      if (direction == chart.directions() || block.tiles.empty() || block.neighbours.empty()) {
        continue;
      }
      const auto keeps_any = [&](Tile tile) {
        return std::ranges::any_of(chart.rules().neighbours(tile, direction), [&](Tile other) {
          return std::ranges::binary_search(block.neighbours, other);
        });
      };
      if (std::ranges::any_of(block.tiles, keeps_any)) {
        return std::nullopt;
      }
      first = first.value_or(std::tuple(block.tiles.front(), direction, block.neighbours.front()));
    }
  }
  return first;
}

}  // namespace

void blame_denials(const Chart& chart, std::span<const Tile> chain, Findings& findings) {
  for (const Tile tile : chain) {
    const Direction direction = chart.inland().losses[tile].direction;
    const auto would_help = [&](Tile other) {
      return tile == chain.back() || chart.inland().alive[other];
    };
    if (const std::optional<Denial> denial = denial_at(chart, tile, direction, would_help)) {
      findings.push_back(denied(chart, tile, direction, *denial, "where nothing else will do"));
      return;
    }
  }
}

void blame_parting(const Chart& chart, std::span<const Tile> family, Findings& findings) {
  const auto in_main = [&](Tile other) { return chart.main_family()[other]; };
  for (const Tile tile : family) {
    for (Direction direction = 0; direction < chart.directions(); ++direction) {
      if (const std::optional<Denial> denial = denial_at(chart, tile, direction, in_main)) {
        findings.push_back(
            denied(chart, tile, direction, *denial, "which parts it from most tiles"));
        return;
      }
    }
  }
}

void find_overruled(const Chart& chart, Findings& findings) {
  if (!chart.model().evidence) {
    return;
  }
  for (const Ruling& ruling : chart.model().evidence->rulings) {
    const auto pair = ruling.allow ? overruled_pair(chart, ruling) : std::nullopt;
    if (!pair) {
      continue;
    }
    const auto [tile, direction, neighbour] = *pair;
    const auto is_it = [wanted = neighbour](Tile other) { return other == wanted; };
    if (const std::optional<Denial> denial = denial_at(chart, tile, direction, is_it)) {
      findings.push_back(
          denied(chart, tile, direction, *denial,
                 fmt::format("so the allow rule at {} does nothing", ruling.origin)));
      findings.back().severity = Severity::kWarning;
    }
  }
}

}  // namespace holm::doctor
