// Where each rule came from.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "holm/doctor.hpp"
#include "holm/kit.hpp"
#include "tileset/evidence.hpp"
#include "tileset/families.hpp"

namespace holm {
namespace {

/// What decides for a face before any allow or deny rule.
std::optional<Source> first_source(const TileModel& model, Tile tile, std::uint32_t direction) {
  if (tile < model.origins.size()) {
    return Source{Source::Kind::kSample, origin_of(model, tile)};
  }
  if (has_patterns(model)) {
    return std::nullopt;
  }
  if (model.legend->kit) {
    return Source{Source::Kind::kOutline, ""};
  }
  const std::vector<std::string>& sockets = model.legend->entries[tile].sockets;
  if (direction < sockets.size() && !sockets[direction].empty()) {
    return Source{Source::Kind::kSocket, sockets[direction]};
  }
  if (model.evidence && model.evidence->tiles[tile].fit == Module::Fit::kEdgePixels &&
      is_level(sides_of(model)[direction])) {
    return Source{Source::Kind::kEdgePixels, ""};
  }
  return std::nullopt;
}

/// The tiles that a rule names on one side of a tile, whichever of the two it was written for.
std::vector<Tile> named_beside(const Ruling& ruling, Tile tile, Side side, Side back) {
  std::vector<Tile> named;
  for (const Ruling::Block& block : ruling.blocks) {
    if (std::ranges::binary_search(block.tiles, tile) &&
        std::ranges::count(block.sides, side) > 0) {
      named.insert(named.end(), block.neighbours.begin(), block.neighbours.end());
    }
    if (std::ranges::binary_search(block.neighbours, tile) &&
        std::ranges::count(block.sides, back) > 0) {
      named.insert(named.end(), block.tiles.begin(), block.tiles.end());
    }
  }
  std::ranges::sort(named);
  named.erase(std::ranges::unique(named).begin(), named.end());
  return named;
}

}  // namespace

std::string_view to_string(Source::Kind kind) {
  return names("socket", "edge-pixels", "outline", "sample", "allow",
               "deny")[static_cast<std::size_t>(kind)];
}

std::string origin_of(const TileModel& model, Tile tile) {
  if (tile < model.origins.size()) {
    const TileModel::Origin& origin = model.origins[tile];
    return fmt::format("{} {},{}", model.sample_names[origin.sample], origin.x, origin.y);
  }
  return model.evidence && tile < model.evidence->tiles.size() ? model.evidence->tiles[tile].origin
                                                               : "";
}

std::vector<Source> sources_of(const TileModel& model, Tile tile, std::uint32_t direction) {
  std::vector<Source> sources;
  if (std::optional<Source> first = first_source(model, tile, direction)) {
    sources.push_back(std::move(*first));
  }
  if (!model.evidence) {
    return sources;
  }
  const std::span<const Side> sides = sides_of(model);
  const auto& seen = model.evidence->seen;
  for (auto pair = seen.lower_bound({direction, tile, 0});
       pair != seen.end() && pair->first < std::array{direction, tile + 1, 0U}; ++pair) {
    sources.push_back({Source::Kind::kSample, pair->second, {pair->first[2]}});
  }
  const std::optional<Pairs>& undenied = model.evidence->undenied;
  for (const Ruling& ruling : model.evidence->rulings) {
    std::vector<Tile> named = named_beside(ruling, tile, sides[direction], sides[direction ^ 1U]);
    std::erase_if(named, [&](Tile other) {
      const bool fits = std::ranges::binary_search(model.rules.neighbours(tile, direction), other);
      return ruling.allow ? !fits : fits || !undenied || !undenied->allows(tile, direction, other);
    });
    if (!named.empty()) {
      sources.push_back({ruling.allow ? Source::Kind::kAllow : Source::Kind::kDeny, ruling.origin,
                         std::move(named)});
    }
  }
  return sources;
}

}  // namespace holm
