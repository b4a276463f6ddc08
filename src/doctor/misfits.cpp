// Faces that fit nothing, or only their own kind, and what they come near.

#include <algorithm>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "doctor/gauge.hpp"

namespace holm::doctor {
namespace {

/// Each is measured against every distinct face, so a set in which nothing fits must stop
/// somewhere.
constexpr int kMostMeasured = 600;

/// A top or bottom with nothing on it is how a tile says that it belongs at the map's.
bool is_unfit(const Chart& chart, Tile tile, Direction direction) {
  const bool meant = !is_level(chart.side(direction)) && chart.outward(direction)[tile];
  return !meant && chart.rules().neighbours(tile, direction).empty();
}

/// A faulty face mostly still fits its own turned or mirrored copy, so that proves nothing.
bool is_suspect(const Chart& chart, Tile tile, Direction direction) {
  const auto is_own = [&](Tile other) { return chart.module_of(other) == chart.module_of(tile); };
  const bool apart = chart.inland().alive[tile] &&
                     !any_of(chart.modules()[chart.module_of(tile)], chart.main_family());
  return !chart.is_inner(tile, direction) &&
         (apart || std::ranges::all_of(chart.rules().neighbours(tile, direction), is_own));
}

std::string describe_miss(const Chart& chart, Direction direction, const Miss& miss) {
  return fmt::format("the {} side of {}: {}.", chart.side_name(opposite(direction)),
                     chart.name(miss.other), miss.difference);
}

Finding near_miss(const Chart& chart, Tile tile, Direction direction, const Miss& miss) {
  Finding finding = chart.finding(
      Kind::kNearMiss, is_unfit(chart, tile, direction) ? Severity::kError : Severity::kWarning,
      {tile, miss.other},
      fmt::format("Its {} side nearly fits {}", chart.side_name(direction),
                  describe_miss(chart, direction, miss)),
      miss.mend);
  finding.distance = miss.distance;
  finding.unit = miss.unit;
  finding.sketch = chart.sketch(tile, direction, miss.other);
  return finding;
}

class Search {
 public:
  explicit Search(const Chart& chart) : chart_(&chart), gauge_(chart) {}

  void examine(std::span<const Tile> module, Findings& findings) {
    faces_.clear();
    nearest_.clear();
    for (const Tile tile : module) {
      for (Direction direction = 0; chart_->is_as_drawn(tile) && direction < chart_->directions();
           ++direction) {
        examine_face(tile, direction);
      }
    }
    if (!faces_.empty()) {
      findings.push_back(chart_->finding(
          Kind::kUnfitFace,
          any_of(module, chart_->inland().alive) ? Severity::kNote : Severity::kError,
          {module.front()},
          fmt::format("As it is drawn, nothing fits these sides: {}.{}", fmt::join(faces_, ", "),
                      nearest_),
          "Add a tile with a matching side, change these, or allow a neighbour by a rule."));
    }
  }

  /// A socket that only its own module has, though others use all its words, is likely a slip.
  void find_loners(std::span<const Tile> module, Findings& findings) const {
    const Tile tile = module.front();
    const auto is_own = [&](Tile other) {
      return chart_->module_of(other) == chart_->module_of(tile);
    };
    for (Direction direction = 0; direction < chart_->directions(); ++direction) {
      const std::span<const Tile> beside = chart_->rules().neighbours(tile, direction);
      const std::string_view socket = chart_->socket_words(tile, direction);
      if (socket.empty() || beside.empty() || !std::ranges::all_of(beside, is_own) ||
          std::ranges::count(near_misses_, chart_->module_name(tile), &Finding::subject) > 0) {
        continue;
      }
      for (Tile other = 0; other < chart_->rules().tiles(); ++other) {
        const std::string_view theirs = chart_->socket_words(other, opposite(direction));
        if (const auto parts = words(theirs); !is_own(other) && theirs != socket &&
                                              parts.size() > words(socket).size() &&
                                              !std::ranges::search(parts, words(socket)).empty()) {
          findings.push_back(chart_->finding(
              Kind::kUnfitFace, Severity::kWarning, {tile, other},
              fmt::format("Its {} side, \"{}\", fits no module but itself.",
                          chart_->side_name(direction), socket),
              fmt::format("If it should fit {}, write \"{}\".", chart_->name(other), theirs)));
          return;
        }
      }
    }
  }

  /// The nearest first.
  void add_near_misses(Findings& findings) {
    std::ranges::sort(order_);
    for (const auto& [score, index] : order_) {
      findings.push_back(std::move(near_misses_[index]));
    }
  }

 private:
  void examine_face(Tile tile, Direction direction) {
    const bool measured = is_suspect(*chart_, tile, direction) && ++measured_ <= kMostMeasured;
    const std::optional<Miss> miss = measured ? gauge_.nearest(tile, direction) : std::nullopt;
    if (miss && miss->score <= 1) {
      order_.emplace_back(miss->score, near_misses_.size());
      near_misses_.push_back(near_miss(*chart_, tile, direction, *miss));
    }
    if (!is_unfit(*chart_, tile, direction)) {
      return;
    }
    const std::string_view socket = chart_->socket_words(tile, direction);
    std::string face(chart_->side_name(direction));
    face += socket.empty() ? "" : fmt::format(" (\"{}\")", socket);
    if (std::ranges::count(faces_, face) == 0) {
      faces_.push_back(face);
    }
    if (miss && miss->score > 1 && nearest_.empty()) {
      nearest_ =
          fmt::format(" Nearest to its {} is {}", face, describe_miss(*chart_, direction, *miss));
    }
  }

  const Chart* chart_;
  Gauge gauge_;
  int measured_ = 0;
  Findings near_misses_;
  std::vector<std::pair<double, std::size_t>> order_;
  /// Of the module in hand: the faces that fit nothing, and a sentence on what is nearest.
  std::vector<std::string> faces_;
  std::string nearest_;
};

}  // namespace

void find_misfits(const Chart& chart, Findings& findings) {
  Search search(chart);
  for (const std::vector<Tile>& module : chart.modules()) {
    search.examine(module, findings);
    search.find_loners(module, findings);
  }
  search.add_near_misses(findings);
}

}  // namespace holm::doctor
