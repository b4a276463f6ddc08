// Three tiles around a vertex that no fourth fits. The solver meets each as a dead end.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "doctor/examinations.hpp"
#include "doctor/gauge.hpp"

namespace holm::doctor {
namespace {

/// The most vertices to look at in each of the four quarters.
constexpr std::size_t kMostVertices = 200'000;

/// `beside` lies `across` from `first`, and `beyond` lies `along` from it. The gap touches both.
struct Hole {
  Direction across;
  Direction along;
  Tile first;
  Tile beside;
  Tile beyond;
};

class Search {
 public:
  explicit Search(const Chart& chart) : chart_(&chart) {
    for (const auto& [word, tile] : terrains_of(chart)) {
      terrains_.insert(word);
    }
  }

  /// Tiles that accept the same neighbours make the same holes, so one stands for them all.
  void search(Direction across, Direction along) {
    const Relation::Way& across_way = chart_->rules().way(across);
    const Relation::Way& along_way = chart_->rules().way(along);
    const std::vector<std::vector<Tile>> besides = distinct_neighbours(across_way, along_way);
    const std::vector<std::vector<Tile>> beyonds = distinct_neighbours(along_way, across_way);
    std::set<std::pair<std::uint32_t, std::uint32_t>> firsts;
    std::set<std::pair<std::uint32_t, std::uint32_t>> gaps;
    std::size_t vertices = 0;
    for (Tile first = 0; first < chart_->rules().tiles() && vertices < kMostVertices; ++first) {
      if (!is_used(first) ||
          !firsts.emplace(across_way.socket[first], along_way.socket[first]).second) {
        continue;
      }
      for (const Tile beside : besides[across_way.socket[first]]) {
        for (const Tile beyond : beyonds[along_way.socket[first]]) {
          if (++vertices < kMostVertices &&
              gaps.emplace(along_way.socket[beside], across_way.socket[beyond]).second) {
            examine({across, along, first, beside, beyond});
          }
        }
      }
    }
  }

  /// Those between the heaviest tiles first, since the solver meets them most.
  void report(Findings& findings) const {
    std::set<std::pair<double, std::string>> order;
    for (const auto& [key, found] : holes_) {
      order.emplace(-found.first, key);
    }
    for (const auto& [weight, key] : order) {
      findings.push_back(describe(holes_.at(key).second));
    }
    for (const auto& [module, found] : zeros_) {
      const auto& [tile, hole] = found;
      findings.push_back(chart_->finding(
          Kind::kZeroWeight, Severity::kWarning, {tile, hole.first, hole.beside, hole.beyond},
          fmt::format("Only tiles of weight 0 fit {}, so maps avoid that corner.", place_of(hole)),
          weight_mend(*chart_, tile)));
      findings.back().sketch = sketch_of(hole);
    }
  }

 private:
  [[nodiscard]] bool is_used(Tile tile) const {
    return chart_->main_family()[tile] && chart_->rules().weights[tile] > 0;
  }

  /// For each socket of `way`: the heaviest tile that it accepts for each socket of `onward`.
  [[nodiscard]] std::vector<std::vector<Tile>> distinct_neighbours(
      const Relation::Way& way, const Relation::Way& onward) const {
    const std::vector<double>& weights = chart_->rules().weights;
    std::vector<std::vector<Tile>> all;
    for (const std::vector<Tile>& accepted : way.accepts) {
      std::map<std::uint32_t, Tile> heaviest;
      for (const Tile tile : accepted) {
        if (is_used(tile)) {
          Tile& kept = heaviest.emplace(onward.socket[tile], tile).first->second;
          kept = weights[tile] > weights[kept] ? tile : kept;
        }
      }
      std::vector<Tile>& tiles = all.emplace_back();
      for (const auto& [socket, tile] : heaviest) {
        tiles.push_back(tile);
      }
    }
    return all;
  }

  void examine(const Hole& hole) {
    // The cells of a large module shape each other, and a hole that a deny rule makes is meant.
    if (chart_->is_inner(hole.beside, hole.along) || chart_->is_inner(hole.beyond, hole.across)) {
      return;
    }
    const std::vector<double>& weights = chart_->rules().weights;
    std::optional<Tile> weightless;
    for (Tile tile = 0; tile < chart_->rules().tiles(); ++tile) {
      if (chart_->would_fit(hole.beside, hole.along, tile) &&
          chart_->would_fit(hole.beyond, hole.across, tile)) {
        if (weights[tile] > 0) {
          return;
        }
        weightless = weightless.value_or(tile);
      }
    }
    if (weightless) {
      zeros_.try_emplace(chart_->module_of(*weightless), *weightless, hole);
      return;
    }
    const double weight = weights[hole.first] * weights[hole.beside] * weights[hole.beyond];
    auto& kept = holes_.try_emplace(key_of(hole), weight, hole).first->second;
    if (weight > kept.first) {
      kept = {weight, hole};
    }
  }

  /// The words around the gap, if both its known sides have them.
  [[nodiscard]] std::set<std::string_view> words_at(const Hole& hole) const {
    const std::vector<std::string_view> one = words(chart_->socket_words(hole.beside, hole.along));
    const std::vector<std::string_view> other =
        words(chart_->socket_words(hole.beyond, hole.across));
    std::set<std::string_view> found;
    if (!one.empty() && !other.empty()) {
      found.insert(one.begin(), one.end());
      found.insert(other.begin(), other.end());
    }
    return found;
  }

  /// The same for holes that one new module would fill, and for all meetings of the same words.
  [[nodiscard]] std::string key_of(const Hole& hole) const {
    const std::set<std::string_view> found = words_at(hole);
    if (found.size() > 2) {
      return fmt::format("{}", fmt::join(found, " "));
    }
    const auto from_vertex = [&](Tile tile, Direction facing, Direction running) {
      const std::string_view socket = chart_->socket_words(tile, facing);
      if (found.empty()) {
        return chart_->module_name(tile);
      }
      return running % 2 == 0 ? std::string(socket) : reversed_words(socket);
    };
    const std::string one = from_vertex(hole.beside, hole.along, hole.across);
    const std::string other = from_vertex(hole.beyond, hole.across, hole.along);
    return std::min(one, other) + '\n' + std::max(one, other);
  }

  [[nodiscard]] std::string place_of(const Hole& hole) const {
    return fmt::format("{} of {} and {} of {}", chart_->side_name(hole.along),
                       chart_->name(hole.beside), chart_->side_name(hole.across),
                       chart_->name(hole.beyond));
  }

  static std::vector<Finding::Placed> sketch_of(const Hole& hole) {
    const int x = static_cast<int>(hole.across % 2);
    const int y = static_cast<int>(hole.along % 2);
    return {{hole.first, x, y}, {hole.beside, 1 - x, y}, {hole.beyond, x, 1 - y}};
  }

  [[nodiscard]] Finding describe(const Hole& hole) const {
    Finding finding{Kind::kMissingCorner,
                    Severity::kNote,
                    chart_->module_name(hole.beside),
                    {hole.first, hole.beside, hole.beyond},
                    fmt::format("No tile fits {}, though both fit {}.", place_of(hole),
                                chart_->name(hole.first)),
                    fmt::format("Add a tile that fits {}.", place_of(hole))};
    finding.sketch = sketch_of(hole);
    const std::set<std::string_view> found = words_at(hole);
    if (found.empty()) {
      return finding;
    }
    finding.subject = fmt::format("{}", fmt::join(found, found.size() > 2 ? ", " : " and "));
    finding.mend = fmt::format(
        "Draw a tile with {} = \"{}\" and {} = \"{}\".", chart_->side_name(opposite(hole.along)),
        chart_->socket_words(hole.beside, hole.along), chart_->side_name(opposite(hole.across)),
        chart_->socket_words(hole.beyond, hole.across));
    if (found.size() > 2) {
      finding.kind = Kind::kMissingMeeting;
    } else if (std::ranges::includes(terrains_, found)) {
      finding.severity = Severity::kWarning;
    }
    return finding;
  }

  const Chart* chart_;
  std::set<std::string_view> terrains_;
  /// By key: the hole whose tiles have the greatest product of weights.
  std::map<std::string, std::pair<double, Hole>> holes_;
  /// By module: a tile of weight zero, and a hole that only such tiles fill.
  std::map<std::size_t, std::pair<Tile, Hole>> zeros_;
};

}  // namespace

void find_missing_corners(const Chart& chart, Findings& findings) {
  Search search(chart);
  for (const Side across : {Side::kEast, Side::kWest}) {
    for (const Side along : {Side::kSouth, Side::kNorth}) {
      search.search(chart.direction_of(across), chart.direction_of(along));
    }
  }
  search.report(findings);
}

}  // namespace holm::doctor
