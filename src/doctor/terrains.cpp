// What the words of sockets say about terrains and the corners of tiles.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "doctor/gauge.hpp"
#include "tileset/sides.hpp"

namespace holm::doctor {
namespace {

/// The words of the four level sides, in the order of `Side`.
using Rim = std::array<std::vector<std::string_view>, 4>;

std::optional<Rim> rim_of(const Chart& chart, Tile tile) {
  Rim rim;
  if (!chart.is_square()) {
    return std::nullopt;
  }
  for (std::size_t side = 0; side < rim.size(); ++side) {
    rim[side] = words(chart.socket_words(tile, chart.direction_of(static_cast<Side>(side))));
    if (rim[side].empty()) {
      return std::nullopt;
    }
  }
  return rim;
}

bool corners_agree(const Rim& rim) {
  const auto& [east, north, west, south] = rim;
  return north.front() == west.front() && north.back() == east.front() &&
         south.front() == west.back() && south.back() == east.back();
}

std::set<std::string_view> words_of(const Chart& chart, Tile tile) {
  std::set<std::string_view> found;
  for (Direction direction = 0; direction < chart.directions(); ++direction) {
    if (is_level(chart.side(direction)) && chart.has_side(tile, direction)) {
      const std::vector<std::string_view> side = words(chart.socket_words(tile, direction));
      if (side.empty()) {
        return {};
      }
      found.insert(side.begin(), side.end());
    }
  }
  return found;
}

/// The fewest sides, as bits, whose reversal makes the corners agree; 0 if none will.
unsigned sides_to_reverse(const Rim& rim) {
  for (const unsigned sides : {1U, 2U, 4U, 8U, 3U, 5U, 6U, 9U, 10U, 12U}) {
    Rim mended = rim;
    for (std::size_t side = 0; side < rim.size(); ++side) {
      if ((sides >> side & 1U) != 0) {
        std::ranges::reverse(mended[side]);
      }
    }
    if (corners_agree(mended)) {
      return sides;
    }
  }
  return 0;
}

Finding reversal(const Chart& chart, Tile tile, unsigned sides) {
  std::vector<std::string> written;
  std::vector<std::string> meant;
  for (std::size_t side = 0; side < 4; ++side) {
    if ((sides >> side & 1U) != 0) {
      const std::string_view socket =
          chart.socket_words(tile, chart.direction_of(static_cast<Side>(side)));
      written.push_back(fmt::format("{} = \"{}\"", kSideNames[side], socket));
      meant.push_back(fmt::format("{} = \"{}\"", kSideNames[side], reversed_words(socket)));
    }
  }
  return chart.finding(
      Kind::kReversedSocket, Severity::kWarning, {tile},
      fmt::format("With {}, its sides disagree at its corners; reversed, they agree.",
                  fmt::join(written, " and ")),
      fmt::format("Write {}. Sockets read west to east, or north to south.",
                  fmt::join(meant, " and ")));
}

}  // namespace

std::vector<std::pair<std::string_view, Tile>> terrains_of(const Chart& chart) {
  std::map<std::string_view, Tile> terrains;
  for (Tile tile = 0; tile < chart.rules().tiles(); ++tile) {
    if (const std::set<std::string_view> found = words_of(chart, tile); found.size() == 1) {
      terrains.emplace(*found.begin(), tile);
    }
  }
  return {terrains.begin(), terrains.end()};
}

void find_reversals(const Chart& chart, Findings& findings) {
  std::size_t agreeing = 0;
  std::size_t others = 0;
  Findings found;
  for (const std::vector<Tile>& tiles : chart.modules()) {
    const std::optional<Rim> rim = rim_of(chart, tiles.front());
    if (!rim) {
      continue;
    }
    if (corners_agree(*rim)) {
      ++agreeing;
    } else if (const unsigned sides = sides_to_reverse(*rim); sides != 0) {
      found.push_back(reversal(chart, tiles.front(), sides));
    } else {
      ++others;
    }
  }
  // Otherwise the words of this set are not about corners.
  if (agreeing > others) {
    std::ranges::move(found, std::back_inserter(findings));
  }
}

void find_missing_transitions(const Chart& chart, Findings& findings) {
  constexpr std::size_t kMostTerrains = 64;
  auto terrains = terrains_of(chart);
  terrains.resize(std::min(terrains.size(), kMostTerrains));
  std::map<std::string_view, std::set<std::string_view>> beside;
  for (const std::vector<Tile>& tiles : chart.modules()) {
    const std::set<std::string_view> found = words_of(chart, tiles.front());
    for (const std::string_view word : found) {
      beside[word].insert(found.begin(), found.end());
    }
  }
  for (std::size_t pair = 0; pair < terrains.size() * terrains.size(); ++pair) {
    const auto [one, tile] = terrains[pair / terrains.size()];
    const auto [other, other_tile] = terrains[pair % terrains.size()];
    if (one >= other || beside[one].contains(other)) {
      continue;
    }
    std::vector<std::string_view> between;
    std::ranges::set_intersection(beside[one], beside[other], std::back_inserter(between));
    const bool parted = chart.main_family()[tile] != chart.main_family()[other_tile];
    // Terrains that are several steps apart, such as deep water and peaks, are not meant to meet.
    if (between.empty() && !parted) {
      continue;
    }
    findings.push_back(
        {Kind::kMissingTransition,
         parted ? Severity::kWarning : Severity::kNote,
         fmt::format("{} and {}", one, other),
         {tile, other_tile},
         fmt::format("No tile has both \"{}\" and \"{}\", so they never touch{}.", one, other,
                     between.empty()
                         ? ""
                         : fmt::format(": {} must lie between", fmt::join(between, " or "))),
         fmt::format(fmt::runtime(chart.is_square() ? "To let them, draw a tile with north = "
                                                      "\"{0}\", south = \"{1}\" and \"{0} {1}\" on "
                                                      "the other sides, and its two corners."
                                                    : "To let them, draw tiles with \"{0}\" at "
                                                      "some corners and \"{1}\" at the others."),
                     one, other)});
  }
}

}  // namespace holm::doctor
