// Why tiles are missing from maps: they cannot be surrounded, or not by the tiles in use.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "tileset/families.hpp"
#include "tileset/sides.hpp"

namespace holm::doctor {
namespace {

/// From a lost tile, through the neighbours that it needed, to one that was lost for its own sake.
std::vector<Tile> chain_from(const Chart& chart, const Survival& survival, Tile tile) {
  std::vector<Tile> chain{tile};
  while (survival.losses[tile].step > 0) {
    const std::span<const Tile> needed =
        chart.rules().neighbours(tile, survival.losses[tile].direction);
    if (needed.empty()) {
      break;
    }
    tile = std::ranges::min(needed, {}, [&](Tile other) { return survival.losses[other].step; });
    chain.push_back(tile);
  }
  return chain;
}

std::string tell_chain(const Chart& chart, const Survival& survival, std::span<const Tile> chain) {
  constexpr std::size_t kLinksTold = 3;
  std::string text;
  for (std::size_t link = 0; link + 1 < chain.size() && link < kLinksTold; ++link) {
    const Direction direction = survival.losses[chain[link]].direction;
    const std::size_t others = chart.rules().neighbours(chain[link], direction).size() - 1;
    text += fmt::format(
        "{} needs {}{} on its {} side; ", chart.name(chain[link]), chart.name(chain[link + 1]),
        others > 0 ? fmt::format(" (or {} no better)", counted(others, "other tile")) : "",
        chart.side_name(direction));
  }
  if (chain.size() > kLinksTold + 1) {
    text += fmt::format("and after {}, ", counted(chain.size() - kLinksTold - 1, "more such step"));
  }
  const Survival::Loss last = survival.losses[chain.back()];
  return text + (last.step == 0
                     ? fmt::format("{} has weight 0.", chart.name(chain.back()))
                     : fmt::format("nothing fits the {} side of {}.",
                                   chart.side_name(last.direction), chart.name(chain.back())));
}

/// The tiles that can be near some corner of a large map.
std::vector<bool> near_borders(const Chart& chart) {
  std::vector<bool> present(chart.rules().tiles(), true);
  for (const Tile tile : chart.model().left_out) {
    present[tile] = false;
  }
  std::vector<bool> found(present.size());
  // A corner of a map has all the sides within some half of a turn but the last.
  for (std::size_t first = 0; first < kSidesByAngle.size(); first += 3) {
    std::array<Side, 6> borders{};
    std::ranges::generate(borders,
                          [angle = first]() mutable { return kSidesByAngle[angle++ % 12]; });
    const std::vector<bool> alive = chart.survival(present, borders).alive;
    for (Tile tile = 0; tile < found.size(); ++tile) {
      found[tile] = found[tile] || alive[tile];
    }
  }
  return found;
}

}  // namespace

void find_absences(const Chart& chart, Findings& findings) {
  const Survival& inland = chart.inland();
  const std::vector<bool> bordering = near_borders(chart);
  for (const std::vector<Tile>& tiles : chart.modules()) {
    // A module that fits in one of its orientations may well be meant to fit in no other.
    if (any_of(tiles, inland.alive)) {
      continue;
    }
    const std::vector<Tile> chain = chain_from(chart, inland, tiles.front());
    const bool at_border = any_of(tiles, bordering);
    const std::string mend =
        chart.patterned()
            ? "Let the sample wrap with --periodic-input, or draw what lies beyond its edge."
            : fmt::format("Give the {} side of {} something that fits it.",
                          chart.side_name(inland.losses[chain.back()].direction),
                          chart.name(chain.back()));
    findings.push_back(chart.finding(
        at_border ? Kind::kBorderOnly : Kind::kNeverAppears,
        chart.patterned() ? Severity::kWarning : Severity::kError, chain,
        fmt::format(
            "It can {}: {}",
            at_border ? "appear only at a border, and never in a map that wraps" : "never appear",
            tell_chain(chart, inland, chain)),
        mend));
    blame_denials(chart, chain, findings);
  }
}

void find_families(const Chart& chart, Findings& findings) {
  constexpr int kMostFamilies = 32;
  const std::vector<bool>& main = chart.main_family();
  const auto member = static_cast<Tile>(std::ranges::find(main, true) - main.begin());
  std::vector<bool> rest = chart.inland().alive;
  for (Tile tile = 0; tile < rest.size(); ++tile) {
    rest[tile] = rest[tile] && !any_of(chart.modules()[chart.module_of(tile)], main);
  }
  for (int count = 0; count < kMostFamilies && std::count(rest.begin(), rest.end(), true) > 0;
       ++count) {
    const std::vector<bool> members = largest_family(chart.model(), rest);
    std::vector<Tile> family;
    for (Tile tile = 0; tile < rest.size(); ++tile) {
      if (members[tile]) {
        family.push_back(tile);
        rest[tile] = false;
      }
    }
    findings.push_back(chart.finding(
        Kind::kSeparateFamily, chart.patterned() ? Severity::kWarning : Severity::kError, family,
        fmt::format("No map can have both {} and any of: {}.", chart.name(member),
                    chart.module_names(family)),
        chart.patterned() ? "Add a sample in which the two meet."
                          : fmt::format("Add a tile that fits {} on one side and {} on another.",
                                        chart.name(family.front()), chart.name(member))));
    blame_parting(chart, family, findings);
  }
}

void find_needed_zeros(const Chart& chart, Findings& findings) {
  std::vector<bool> weighted = chart.inland().alive;
  for (Tile tile = 0; tile < weighted.size(); ++tile) {
    weighted[tile] = weighted[tile] && chart.rules().weights[tile] > 0;
  }
  const Survival without = chart.survival(weighted);
  for (const std::vector<Tile>& tiles : chart.modules()) {
    const auto first =
        std::ranges::find_if(tiles, [&](Tile tile) -> bool { return weighted[tile]; });
    if (first == tiles.end() || any_of(tiles, without.alive)) {
      continue;
    }
    const std::vector<Tile> chain = chain_from(chart, without, *first);
    if (chart.rules().weights[chain.back()] == 0) {
      findings.push_back(chart.finding(
          Kind::kZeroWeight, Severity::kWarning, {chain.rbegin(), chain.rend()},
          fmt::format("Maps avoid {}: {}", chart.name(*first), tell_chain(chart, without, chain)),
          weight_mend(chart, chain.back())));
    }
  }
}

std::string weight_mend(const Chart& chart, Tile tile) {
  return fmt::format("Give \"{}\" a weight above 0.", chart.module_name(tile));
}

}  // namespace holm::doctor
