#include "doctor/chart.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "holm/kit.hpp"
#include "tileset/evidence.hpp"
#include "tileset/families.hpp"

namespace holm::doctor {

Chart::Chart(const TileModel& model)
    : model_(&model),
      patterned_(has_patterns(model)),
      sides_(sides_of(model)),
      outward_(sides_.size(), std::vector(model.rules.tiles(), model.borders.empty())) {
  const std::vector<Tile> starts = module_starts(model);
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    if (tile == starts[modules_.size()]) {
      modules_.emplace_back();
    }
    modules_.back().push_back(tile);
    module_of_.push_back(modules_.size() - 1);
  }
  for (std::size_t direction = 0; direction < model.borders.size(); ++direction) {
    for (const Tile tile : model.borders[direction]) {
      outward_[direction][tile] = true;
    }
  }
  inland_ = survival(std::vector(model.rules.tiles(), true));
  main_family_ = largest_family(model, inland_.alive);
}

std::string Chart::module_name(Tile tile) const {
  return patterned_ ? model_->tile_name(tile) : model_->legend->entries[tile].name;
}

std::string Chart::module_names(std::span<const Tile> tiles) const {
  std::vector<std::string> found;
  std::vector<bool> seen(modules_.size());
  for (const Tile tile : tiles) {
    if (!seen[module_of(tile)]) {
      seen[module_of(tile)] = true;
      found.push_back(module_name(tile));
    }
  }
  return listed(std::vector<std::string_view>(found.begin(), found.end()));
}

std::string Chart::name(Tile tile) const {
  if (patterned_) {
    return module_name(tile);
  }
  return fmt::format("\"{}\"", is_as_drawn(tile) ? module_name(tile) : model_->tile_name(tile));
}

bool Chart::is_as_drawn(Tile tile) const {
  return patterned_ || model_->legend->entries[tile].orientation == 0;
}

Direction Chart::direction_of(Side side) const {
  return static_cast<Direction>(std::ranges::find(sides_, side) - sides_.begin());
}

std::string_view Chart::side_name(Direction direction) const {
  return kSideNames[index_of(side(direction))];
}

std::string_view Chart::socket_words(Tile tile, Direction direction) const {
  if (patterned_ || direction >= model_->legend->entries[tile].sockets.size()) {
    return {};
  }
  return model_->legend->entries[tile].sockets[direction];
}

std::uint32_t Chart::kit_socket(Tile tile, Direction direction) const {
  const Kit* const kit = model_->legend->kit.get();
  return kit != nullptr ? kit->tiles[tile].sockets[index_of(side(direction))] : 0;
}

bool Chart::has_side(Tile tile, Direction direction) const {
  return patterned_ || shape_of(*model_->legend, tile).has(side(direction));
}

bool Chart::is_inner(Tile tile, Direction direction) const {
  const Kit* const kit = model_->legend->kit.get();
  return !has_side(tile, direction) ||
         (kit != nullptr && kit_socket(tile, direction) >= kit->first_inner_socket);
}

bool Chart::would_fit(Tile tile, Direction direction, Tile other) const {
  if (model_->evidence) {
    if (const std::optional<Pairs>& undenied = model_->evidence->undenied) {
      return undenied->allows(tile, direction, other);
    }
  }
  return std::ranges::binary_search(rules().neighbours(tile, direction), other);
}

Survival Chart::survival(std::vector<bool> present, std::span<const Side> borders) const {
  std::vector<std::vector<bool>> excused(directions());
  for (Direction direction = 0; direction < directions(); ++direction) {
    if (!is_level(side(direction)) || std::ranges::count(borders, side(direction)) > 0) {
      excused[direction] = outward_[direction];
    }
  }
  return survival_of(rules(), std::move(present), excused);
}

Finding Chart::finding(Kind kind, Severity severity, std::vector<Tile> tiles, std::string cause,
                       std::string mend) const {
  const Tile first = tiles.front();
  return {kind,
          severity,
          module_name(first),
          std::move(tiles),
          std::move(cause),
          std::move(mend),
          origin_of(*model_, first)};
}

std::vector<Finding::Placed> Chart::sketch(Tile tile, Direction direction, Tile other) const {
  if (!is_level(side(direction)) || !is_square()) {
    return {};
  }
  if (direction % 2 == 1) {
    std::swap(tile, other);
  }
  return {{tile, 0, 0},
          direction < 2 ? Finding::Placed{other, 1, 0} : Finding::Placed{other, 0, 1}};
}

bool any_of(std::span<const Tile> tiles, const std::vector<bool>& marks) {
  return std::ranges::any_of(tiles, [&](Tile tile) { return marks[tile]; });
}

}  // namespace holm::doctor
