// Allow and deny rules, turned and mirrored along with their tiles.

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tileset/pairs.hpp"

namespace holm {
namespace {

/// A module, and how a rule has it oriented.
struct Term {
  std::size_t module;
  std::optional<Orientation> orientation;
};

std::vector<Term> terms_of(Names names, std::span<const std::string> texts) {
  std::vector<Term> terms;
  for (const std::string& text : texts) {
    const auto [pattern, orientation] = split_orientation(names, text);
    for (const std::size_t module : find_modules(names, pattern)) {
      terms.push_back({module, orientation});
    }
  }
  return terms;
}

/// The tiles that the terms name once the whole rule has been given `orientation`.
std::vector<Tile> tiles_of(std::span<const TilesOfModule> modules, std::span<const Term> terms,
                           Orientation orientation, bool any_unless_stated) {
  std::vector<Tile> tiles;
  for (const Term& term : terms) {
    for (Orientation own = 0; own < kOrientations; ++own) {
      const bool meant =
          term.orientation ? own == *term.orientation : own == 0 || any_unless_stated;
      const std::vector<Tile>& parts = modules[term.module][compose(own, orientation)];
      if (meant) {
        tiles.insert(tiles.end(), parts.begin(), parts.end());
      }
    }
  }
  std::ranges::sort(tiles);
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
  return tiles;
}

void apply_rule(const PairRule& rule, Names names, std::span<const TilesOfModule> modules,
                Pairs& pairs) {
  const std::vector<Term> tile_terms = terms_of(names, rule.tiles);
  const std::vector<Term> neighbour_terms = terms_of(names, rule.neighbours);
  const std::span<const Side> sides = rule.side ? std::span(&*rule.side, 1) : pairs.sides();
  for (Orientation orientation = 0; orientation < kOrientations; ++orientation) {
    const std::vector<Tile> tiles = tiles_of(modules, tile_terms, orientation, false);
    const std::vector<Tile> neighbours = tiles_of(modules, neighbour_terms, orientation, true);
    for (const Side side : sides) {
      pairs.set_all(tiles, orient(side, orientation), neighbours, rule.allow);
    }
  }
}

}  // namespace

void apply_rules(std::span<const PairRule> rules, Names names,
                 std::span<const TilesOfModule> modules, Pairs& pairs) {
  for (const bool allow : {true, false}) {
    for (const PairRule& rule : rules) {
      if (rule.allow == allow) {
        at_place(rule.origin, [&] { apply_rule(rule, names, modules, pairs); });
      }
    }
  }
}

}  // namespace holm
