#include "design/plan.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "solver/tables.hpp"
#include "tiles/layout.hpp"

namespace holm::design {
namespace {

/// The rules with one more tile, which fits beside every other.
Rules with_wildcard(const Rules& rules) {
  const Tile wildcard = rules.tiles();
  Rules wider{rules.weights, {}};
  wider.weights.push_back(std::ranges::max(rules.weights));
  for (std::uint32_t direction = 0; direction < 2 * rules.relations.size(); direction += 2) {
    wider.relations.push_back(Relation::from_pairs(wildcard + 1, [&](Tile one, Tile other) {
      return one == wildcard || other == wildcard ||
             std::ranges::binary_search(rules.neighbours(one, direction), other);
    }));
  }
  return wider;
}

void check_design(const Design& design, Cell cells, std::size_t entries) {
  const auto in_map = [&](const std::vector<Cell>& some) {
    return std::ranges::all_of(some, [&](Cell cell) { return cell < cells; });
  };
  const auto fit = [&](const auto& rules) {
    return std::ranges::all_of(rules,
                               [&](const auto& rule) { return rule.entries.size() == entries; });
  };
  if (!fit(design.limits) || !fit(design.weights) || !fit(design.counts) || !fit(design.spacings) ||
      !fit(design.shares) ||
      !std::ranges::all_of(design.paths,
                           [&](const Design::Paths& paths) {
                             return paths.exits.size() == entries && in_map(paths.places);
                           }) ||
      !in_map(design.cut) || !std::ranges::all_of(design.limits, in_map, &Design::Limit::cells) ||
      !std::ranges::all_of(
          design.weights,
          [&](const Design::Weight& weight) { return weight.factors.size() == cells; }) ||
      (!design.healed.empty() && design.healed.size() != cells)) {
    fail("A design must speak of the map's {} cells and the legend's {} entries.", cells, entries);
  }
}

/// A source is free of the rules if all that it shows is cut.
void cut_out(Plan& plan) {
  const std::optional<std::uint32_t> blank = plan.map.legend->blank();
  if (!blank) {
    fail("Cells cannot be cut out, since these tiles have no blank one to put there.");
  }
  plan.blank = *blank;
  plan.is_cut.resize(plan.cells());
  for (const Cell cell : plan.design.cut) {
    plan.is_cut[cell] = true;
  }
  std::vector<bool> needed(plan.bare.grid.cells());
  for (Cell cell = 0; cell < plan.cells(); ++cell) {
    needed[plan.sources[cell]] = needed[plan.sources[cell]] || !plan.is_cut[cell];
  }
  const Tile wildcard = plan.model.rules.tiles();
  for (Pin& pin : plan.bare.pins) {
    std::erase_if(pin.cells, [&](Cell cell) { return !needed[cell]; });
  }
  Pin& free = plan.bare.pins.emplace_back(Pin{{}, {wildcard}});
  for (Cell cell = 0; cell < needed.size(); ++cell) {
    if (!needed[cell]) {
      free.cells.push_back(cell);
    }
  }
  plan.bare.rules = CompiledRules(with_wildcard(plan.model.rules));
  plan.bare.reserved.push_back(wildcard);
}

}  // namespace

Neighbours::Neighbours(const Grid& grid)
    : grid_(grid),
      sides_(static_cast<unsigned>(grid.sides())),
      hops_(grid.hops()),
      rows_(grid.cells()) {
  for (Cell cell = 0; cell < grid.cells(); cell += grid.run_length(cell)) {
    std::fill_n(&rows_[cell], grid.run_length(cell), grid.shape(cell) * sides_);
  }
  for (const Hop hop : hops_) {
    const Joint joint =
        hop.direction < grid.directions() ? grid.joints()[hop.direction / 2] : Joint();
    backs_.push_back(
        static_cast<std::uint8_t>(hop.direction % 2 == 0 ? joint.other_side : joint.side));
  }
}

Plan::Plan(TileModel its_model, MapParams its_params, Design its_design)
    : model(std::move(its_model)),
      params(std::move(its_params)),
      design(std::move(its_design)),
      map(Layout(model, params).blank_map()),
      area(model.pattern_cells()),
      neighbours(grid_of(map)),
      bare(TileGenerator(model).problem(params)),
      problem(bare) {
  check_problem(bare, params.solver);
  map.legend = design.legend ? design.legend : map.legend;
  Layout(model, params).for_each_source([&](Cell cell, std::size_t place) {
    sources.push_back(cell);
    places.push_back(static_cast<std::uint16_t>(place));
  });
  check_design(design, cells(), model.legend->entries.size());
  first_shown.assign(bare.grid.cells(), kNoCell);
  next_shown.resize(cells());
  for (Cell cell = cells(); cell-- > 0;) {
    next_shown[cell] = std::exchange(first_shown[sources[cell]], cell);
  }
  if (!design.cut.empty()) {
    cut_out(*this);
  }
  for (const Design::Paths& paths : design.paths) {
    for (const Cell place : paths.places) {
      design.limits.push_back({paths.name, {place}, entries_with(paths, Design::Paths::kWalkable)});
    }
  }
  for (const Design::Limit& limit : design.limits) {
    if (!limit.cells.empty() &&
        std::ranges::none_of(limit.cells, [&](Cell cell) { return counts(cell); })) {
      fail("{} is about {}, which is cut out.", limit.name, name_of(limit.cells.front()));
    }
  }
  problem = problem_with(design.limits);
}

std::vector<Tile> Plan::tiles_showing(const Entries& entries, std::size_t place) const {
  std::vector<Tile> tiles;
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    if (entries[model.patterns[tile * area + place]]) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

Problem Plan::problem_with(std::span<const Design::Limit> limits) const {
  Problem limited = bare;
  for (const Design::Limit& limit : limits) {
    std::map<std::size_t, std::vector<Cell>> by_place;
    for (const Cell cell : limit.cells) {
      if (counts(cell)) {
        by_place[places[cell]].push_back(sources[cell]);
      }
    }
    for (auto& [place, pinned] : by_place) {
      std::vector<Tile> tiles = tiles_showing(limit.entries, place);
      // A pin would let in the tiles that are reserved, which only asking for nothing else should.
      std::vector<Tile> usual = tiles;
      std::erase_if(usual, [&](Tile tile) { return std::ranges::count(model.left_out, tile) > 0; });
      limited.pins.push_back({std::move(pinned), std::move(usual.empty() ? tiles : usual)});
    }
  }
  return limited;
}

solver::ConstDomain EntrySet::tiles_for(Cell cell) {
  const std::size_t place = plan_->places[cell];
  std::vector<solver::Word>& mask = masks_[place];
  if (mask.empty()) {
    mask.resize(plan_->problem.rules.tables().words);
    for (const Tile tile : plan_->tiles_showing(entries_, place)) {
      solver::add_tile(mask, tile);
    }
  }
  return mask;
}

Entries entries_with(const Design::Paths& paths, unsigned bits) {
  Entries entries(paths.exits.size());
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    entries[entry] = (paths.exits[entry] & bits) != 0;
  }
  return entries;
}

std::string Plan::name_of(Cell cell) const {
  const auto [x, y, z] = neighbours.grid().position(cell);
  return map.cube ? fmt::format("({}, {}, {})", x, y, z) : fmt::format("({}, {})", x, y);
}

}  // namespace holm::design
