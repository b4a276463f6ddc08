#pragma once

// A domain is the set of tiles that a cell may still hold: one bit a tile, in 64-bit words.
// These helpers serve the code outside the hot loop.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "holm/rules.hpp"

namespace holm::solver {

using Word = std::uint64_t;
inline constexpr std::uint32_t kWordBits = 64;

using Domain = std::span<Word>;
using ConstDomain = std::span<const Word>;

constexpr Word bit_of(Tile tile) { return Word{1} << (tile % kWordBits); }

inline void add_tile(Domain domain, Tile tile) { domain[tile / kWordBits] |= bit_of(tile); }
inline void remove_tile(Domain domain, Tile tile) { domain[tile / kWordBits] &= ~bit_of(tile); }

inline void set_only(Domain domain, Tile tile) {
  std::ranges::fill(domain, 0);
  add_tile(domain, tile);
}

inline void intersect(Domain domain, ConstDomain other) {
  for (std::size_t word = 0; word < domain.size(); ++word) {
    domain[word] &= other[word];
  }
}

inline bool overlap(ConstDomain domain, ConstDomain other) {
  Word shared = 0;
  for (std::size_t word = 0; word < domain.size(); ++word) {
    shared |= domain[word] & other[word];
  }
  return shared != 0;
}

inline bool is_empty(ConstDomain domain) { return !overlap(domain, domain); }

inline bool is_subset(ConstDomain domain, ConstDomain other) {
  return std::ranges::equal(domain, other, [](Word a, Word b) { return (a & ~b) == 0; });
}

/// Whether at most one tile is left.
inline bool is_decided(ConstDomain domain) {
  Word several = 0;
  std::size_t used = 0;
  for (const Word word : domain) {
    several |= word & (word - 1);
    used += word != 0 ? 1 : 0;
  }
  return several == 0 && used <= 1;
}

template <typename Visit>
void for_each_tile(ConstDomain domain, const Visit& visit) {
  for (Tile word = 0; word < domain.size(); ++word) {
    for (Word rest = domain[word]; rest != 0; rest &= rest - 1) {
      visit(word * kWordBits + static_cast<Tile>(std::countr_zero(rest)));
    }
  }
}

inline constexpr Tile kNoTile = UINT32_MAX;

/// The tile of a decided cell, or `kNoTile`.
inline Tile only_tile(ConstDomain domain) {
  Tile only = kNoTile;
  if (is_decided(domain)) {
    for_each_tile(domain, [&](Tile tile) { only = tile; });
  }
  return only;
}

inline std::vector<Tile> tiles_of(ConstDomain domain) {
  std::vector<Tile> tiles;
  for_each_tile(domain, [&](Tile tile) { tiles.push_back(tile); });
  return tiles;
}

}  // namespace holm::solver
