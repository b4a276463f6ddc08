#pragma once

// What a tile set or kit said, kept beside the tables that it compiled to.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tileset/pairs.hpp"

namespace holm {

/// An allow or deny rule, as the pairs that it names.
struct Ruling {
  /// Each of `neighbours` on each of `sides` of each of `tiles`. Tiles are in ascending order.
  struct Block {
    std::vector<Tile> tiles;
    std::vector<Side> sides;
    std::vector<Tile> neighbours;
  };

  bool allow = true;
  std::string origin;
  std::vector<Block> blocks;
};

struct Evidence {
  struct Definition {
    Module::Fit fit;
    std::string origin;
  };

  /// For each tile of a tile set. A kit has none.
  std::vector<Definition> tiles;
  int edge_tolerance = 0;
  std::size_t edge_samples = 0;
  std::vector<Ruling> rulings;
  /// What fitted before the deny rules, if there are any.
  std::optional<Pairs> undenied;
  /// For pairs that were learnt: where each direction, tile and neighbour was first seen.
  std::map<std::array<std::uint32_t, 3>, std::string> seen;
  /// As `turned_tiles` gives.
  std::vector<Tile> turned;
};

/// Throws `Error` for a name that matches no module.
std::vector<Ruling> rulings_of(std::span<const PairRule> rules, Names names,
                               std::span<const TilesOfModule> modules, Lattice lattice);

/// Applies the evidence's allow rules, sets `undenied`, and then applies its deny rules.
void apply_rulings(Evidence& evidence, Pairs& pairs);

}  // namespace holm
