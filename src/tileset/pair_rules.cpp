// Allow and deny rules, turned and mirrored along with their tiles.

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tileset/evidence.hpp"

namespace holm {
namespace {

/// A module, and how a rule has it oriented.
struct Term {
  std::size_t module;
  std::optional<Orientation> orientation;
};

std::vector<Term> terms_of(Names names, std::span<const std::string> texts, Lattice lattice) {
  std::vector<Term> terms;
  for (const std::string& text : texts) {
    const auto [pattern, orientation] = split_orientation(names, text, lattice);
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
    for (Orientation own = 0; own < kAllOrientations; ++own) {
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

Ruling ruling_of(const PairRule& rule, Names names, std::span<const TilesOfModule> modules,
                 Lattice lattice) {
  const std::vector<Term> tile_terms = terms_of(names, rule.tiles, lattice);
  const std::vector<Term> neighbour_terms = terms_of(names, rule.neighbours, lattice);
  std::vector<Side> sides;
  std::ranges::copy_if(
      sides_by_direction(true, lattice), std::back_inserter(sides), [&](Side side) {
        return !rule.side || kSideNames[index_of(side)] == kSideNames[index_of(*rule.side)];
      });
  if (sides.empty()) {
    fail("these tiles have no {} side.", kSideNames[index_of(rule.side.value_or(Side::kEast))]);
  }
  Ruling ruling{rule.allow, rule.origin, {}};
  for (const Orientation orientation : allowed_orientations(true, true, lattice)) {
    Ruling::Block& block = ruling.blocks.emplace_back();
    block.tiles = tiles_of(modules, tile_terms, orientation, false);
    block.neighbours = tiles_of(modules, neighbour_terms, orientation, true);
    for (const Side side : sides) {
      block.sides.push_back(orient(side, orientation));
    }
  }
  return ruling;
}

void apply(const Ruling& ruling, Pairs& pairs) {
  for (const Ruling::Block& block : ruling.blocks) {
    for (const Side side : block.sides) {
      pairs.set_all(block.tiles, side, block.neighbours, ruling.allow);
    }
  }
}

}  // namespace

std::vector<Ruling> rulings_of(std::span<const PairRule> rules, Names names,
                               std::span<const TilesOfModule> modules, Lattice lattice) {
  std::vector<Ruling> rulings;
  for (const PairRule& rule : rules) {
    rulings.push_back(
        at_place(rule.origin, [&] { return ruling_of(rule, names, modules, lattice); }));
  }
  return rulings;
}

void apply_rulings(Evidence& evidence, Pairs& pairs) {
  for (const bool allow : {true, false}) {
    for (const Ruling& ruling : evidence.rulings) {
      if (ruling.allow != allow) {
        continue;
      }
      if (!allow && !evidence.undenied) {
        evidence.undenied = pairs;
      }
      apply(ruling, pairs);
    }
  }
}

}  // namespace holm
