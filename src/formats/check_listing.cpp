#include "formats/check_listing.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "holm/kit.hpp"

namespace holm {
namespace {

FaceListing face_of(const doctor::Chart& chart, Tile tile, std::uint32_t direction,
                    std::string_view cell) {
  const std::span<const Tile> beside = chart.rules().neighbours(tile, direction);
  FaceListing listing{fmt::format("{}{}", chart.side_name(direction), cell),
                      socket_name(chart, tile, direction),
                      beside.empty() ? "(nothing)" : chart.module_names(beside),
                      {}};
  for (const Source& source : sources_of(chart.model(), tile, direction)) {
    if (source.kind == Source::Kind::kSocket) {
      listing.socket = fmt::format("\"{}\"", source.detail);
    } else if (source.kind == Source::Kind::kEdgePixels) {
      listing.socket = "edge pixels";
    } else if (!source.tiles.empty()) {
      listing.rules.push_back(fmt::format("{} {} {}", source.detail,
                                          source.kind == Source::Kind::kDeny ? "denies" : "allows",
                                          chart.module_names(source.tiles)));
    }
  }
  return listing;
}

}  // namespace

std::string socket_name(const doctor::Chart& chart, Tile tile, std::uint32_t direction) {
  if (!chart.model().legend->kit) {
    return fmt::format("{}-{}", chart.side_name(direction),
                       chart.rules().way(direction).socket[tile]);
  }
  return chart.model().legend->kit->socket_name(chart.kit_socket(tile, direction));
}

std::string module_summary(const doctor::Chart& chart, std::span<const Tile> module) {
  const Tile first = module.front();
  if (chart.patterned()) {
    return fmt::format("weight {}", chart.rules().weights[first]);
  }
  const Kit* const kit = chart.model().legend->kit.get();
  const std::size_t cells = kit != nullptr ? kit->module_of(first).cells.size() : 1;
  std::string text = counted(module.size() / cells, "orientation");
  if (cells > 1) {
    text += fmt::format(", {} cells", cells);
  }
  if (kit != nullptr && chart.model().cube() && kit->lattice == Lattice::kSquares) {
    const std::vector<WalkArea>& areas = kit->module_of(first).areas;
    const bool stairs =
        std::ranges::any_of(areas, [](const WalkArea& area) { return area.lowest < area.highest; });
    const bool landing =
        std::ranges::any_of(areas, [](const WalkArea& area) { return area.landing.has_value(); });
    text += fmt::format(", {}{}{}", counted(areas.size(), "walkable area"),
                        stairs ? ", stairs" : "", landing ? ", landing" : "");
  }
  const std::string origin = origin_of(chart.model(), first);
  return origin.empty() ? text : fmt::format("{}, from {}", text, origin);
}

std::vector<FaceListing> faces_of(const doctor::Chart& chart, std::span<const Tile> module) {
  const Kit* const kit = chart.model().legend->kit.get();
  std::vector<FaceListing> faces;
  for (const Tile tile : module) {
    const bool several = kit != nullptr && kit->module_of(tile).cells.size() > 1;
    const std::string cell =
        several ? fmt::format(" of {}", fmt::join(kit->tiles[tile].offset, ",")) : "";
    for (std::uint32_t direction = 0; direction < chart.directions(); ++direction) {
      if (chart.is_as_drawn(tile) && !chart.is_inner(tile, direction)) {
        FaceListing& face = faces.emplace_back(face_of(chart, tile, direction, cell));
        face.tile = tile;
        face.direction = direction;
      }
    }
  }
  return faces;
}

std::string tile_count(const doctor::Chart& chart) {
  return chart.patterned() ? counted(chart.rules().tiles(), "pattern") + '.'
                           : fmt::format("{}, {}.", counted(chart.modules().size(), "module"),
                                         counted(chart.rules().tiles(), "tile"));
}

std::string finding_count(const Diagnosis& diagnosis) {
  using enum Finding::Severity;
  std::vector<std::string> counts;
  for (const Finding::Severity severity : {kError, kWarning, kNote}) {
    const auto count = std::ranges::count(diagnosis.findings, severity, &Finding::severity);
    counts.push_back(counted(static_cast<std::size_t>(count), to_string(severity)));
  }
  return fmt::format("{}.{}", fmt::join(counts, ", "),
                     diagnosis.omitted > 0
                         ? fmt::format(" Pass --most 0 to see {} more.", diagnosis.omitted)
                         : "");
}

}  // namespace holm
