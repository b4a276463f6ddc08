#include "doctor/gauge.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "kit/socket_table.hpp"
#include "tileset/evidence.hpp"

namespace holm::doctor {
namespace {

/// The most that counts as near: in letters, in levels of a channel, as a share of the pixels of an
/// edge, and as a share of a cell's width.
constexpr std::size_t kNearLetters = 2;
constexpr double kNearLevels = 48;
constexpr double kNearPixels = 0.125;
constexpr float kNearLength = 0.04F;

std::vector<Edge> edges_of(const Chart& chart, Direction direction) {
  const Evidence* const evidence = chart.model().evidence.get();
  const Atlas& atlas = chart.model().legend->atlas;
  std::vector<Edge> edges(chart.rules().tiles());
  if (evidence == nullptr || !is_level(chart.side(direction))) {
    return edges;
  }
  for (Tile tile = 0; tile < evidence->tiles.size(); ++tile) {
    if (evidence->tiles[tile].fit == Module::Fit::kEdgePixels && chart.has_side(tile, direction)) {
      const std::span<const Rgba> pixels = atlas.picture(tile);
      edges[tile] = read_edge({atlas.width, atlas.height, {pixels.begin(), pixels.end()}},
                              shape_of(*chart.model().legend, tile), chart.side(direction),
                              evidence->edge_samples);
    }
  }
  return edges;
}

}  // namespace

std::string reversed_words(std::string_view socket) {
  std::vector<std::string_view> parts = words(socket);
  std::ranges::reverse(parts);
  return fmt::format("{}", fmt::join(parts, " "));
}

Gauge::Gauge(const Chart& chart) : chart_(&chart), alike_(chart.directions()) {
  for (Direction direction = 0; direction < chart.directions(); ++direction) {
    edges_.push_back(edges_of(chart, direction));
    std::map<std::tuple<std::string_view, std::uint32_t, Edge>, std::size_t> numbers;
    for (Tile tile = 0; tile < chart.rules().tiles(); ++tile) {
      const std::tuple face(chart.socket_words(tile, direction), chart.kit_socket(tile, direction),
                            edges_.back()[tile]);
      const std::size_t number = numbers.emplace(face, numbers.size()).first->second;
      alike_[direction].resize(numbers.size());
      alike_[direction][number].push_back(tile);
    }
  }
}

std::optional<Miss> Gauge::nearest(Tile tile, Direction direction) const {
  std::optional<Miss> best;
  std::pair<double, std::size_t> best_rank;
  for (const std::vector<Tile>& tiles : alike_[opposite(direction)]) {
    const auto other = std::ranges::find_if(
        tiles, [&](Tile one) { return chart_->module_of(one) != chart_->module_of(tile); });
    if (other == tiles.end() || chart_->would_fit(tile, direction, *other)) {
      continue;
    }
    for (const auto measure : {&Gauge::by_words, &Gauge::by_pixels, &Gauge::by_outline}) {
      std::optional<Miss> miss = (this->*measure)(tile, direction, *other);
      if (!miss) {
        continue;
      }
      // Of two that are as near, the commoner face is the likelier to be meant.
      const std::pair rank(miss->score, SIZE_MAX - tiles.size());
      if (!best || rank < best_rank) {
        best = std::move(miss);
        best_rank = rank;
      }
    }
  }
  return best;
}

std::optional<Miss> Gauge::by_words(Tile tile, Direction direction, Tile other) const {
  constexpr std::size_t kLongest = 128;
  const std::string_view own = chart_->socket_words(tile, direction);
  const std::string_view theirs = chart_->socket_words(other, opposite(direction));
  if (own.empty() || theirs.empty() || std::max(own.size(), theirs.size()) > kLongest) {
    return std::nullopt;
  }
  const std::string mend = fmt::format("Write \"{}\" for \"{}\".", theirs, own);
  if (reversed_words(own) == theirs) {
    // A module that fits its own mirror image has no need of the reverse.
    if (!chart_->rules().neighbours(tile, direction).empty()) {
      return std::nullopt;
    }
    return Miss{other,
                0,
                0,
                "letters",
                fmt::format("\"{}\" is \"{}\" reversed", own, theirs),
                mend + " Sockets read west to east, or north to south."};
  }
  const std::size_t letters = edits_between(own, theirs);
  // A change of case, or two letters swapped, is one slip.
  const bool one_slip =
      lower(own) == lower(theirs) || (letters == 2 && std::ranges::is_permutation(own, theirs));
  const std::size_t slips = one_slip ? 1 : letters;
  if (slips > kNearLetters || 2 * slips >= std::max(own.size(), theirs.size())) {
    return std::nullopt;
  }
  return Miss{other,
              static_cast<double>(slips) / kNearLetters,
              static_cast<double>(letters),
              "letters",
              fmt::format("\"{}\" is {} from \"{}\"", own, counted(letters, "letter"), theirs),
              mend};
}

std::optional<Miss> Gauge::by_pixels(Tile tile, Direction direction, Tile other) const {
  const Edge& own = edges_[direction][tile];
  const Edge& theirs = edges_[opposite(direction)][other];
  if (own.empty() || theirs.empty()) {
    return std::nullopt;
  }
  const int tolerance = chart_->model().evidence->edge_tolerance;
  int needed = tolerance;
  std::size_t count = 0;
  std::size_t first = own.size();
  for (std::size_t at = 0; at < own.size(); ++at) {
    const Rgba one = Rgba::from_bits(own[at]);
    const Rgba two = Rgba::from_bits(theirs[at]);
    if (!look_alike(one, two, tolerance)) {
      ++count;
      first = std::min(first, at);
      while (!look_alike(one, two, needed)) {
        ++needed;
      }
    }
  }
  const double share = static_cast<double>(count) / static_cast<double>(own.size());
  const std::string_view points = chart_->model().evidence->edge_samples == 0 ? "pixel" : "sample";
  return Miss{
      other,
      std::min(needed / kNearLevels, share / kNearPixels),
      static_cast<double>(needed),
      "levels",
      fmt::format("they differ by up to {} levels in {} of {}, starting at {} {} from the {}",
                  needed, counted(count, points), own.size(), points, first,
                  direction < 2 ? "north" : "west"),
      needed <= kNearLevels ? fmt::format("Repaint that edge, or pass --edge-tolerance {}.", needed)
                            : fmt::format("Repaint its {} edge.", chart_->side_name(direction))};
}

std::optional<Miss> Gauge::by_outline(Tile tile, Direction direction, Tile other) const {
  const Kit* const kit = chart_->model().legend->kit.get();
  if (kit == nullptr || !kit->outlines) {
    return std::nullopt;
  }
  const kit::Frame& frame = kit->outlines->frame();
  const float near = std::max(kNearLength * frame.cell.x, 2 * frame.tolerance);
  const auto gap = kit->outlines->gap(chart_->kit_socket(tile, direction),
                                      chart_->kit_socket(other, opposite(direction)), 3 * near);
  if (!gap) {
    return std::nullopt;
  }
  const bool recoloured = gap->colour > frame.colour_tolerance;
  const double score =
      std::max<double>(gap->distance / near, recoloured ? gap->colour / kNearLevels : 0);
  if (gap->distance <= frame.tolerance) {
    return Miss{
        other,
        score,
        static_cast<double>(gap->colour),
        "levels",
        fmt::format("their outlines agree, but their colours differ by {} levels", gap->colour),
        fmt::format("Give the two one colour there, or pass --colour-tolerance {}.", gap->colour)};
  }
  // With a margin, so that the tolerance is enough once it is rounded.
  return Miss{
      other,
      score,
      gap->distance,
      "length",
      fmt::format("their outlines are {:.3g} apart{}", gap->distance,
                  recoloured ? fmt::format(", and their colours {} levels", gap->colour) : ""),
      fmt::format("Move its vertices on to that outline, or pass --tolerance {:.2g}{}.",
                  gap->distance * 1.1F,
                  recoloured ? fmt::format(" --colour-tolerance {}", gap->colour) : "")};
}

}  // namespace holm::doctor
