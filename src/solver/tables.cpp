#include "solver/tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/fail.hpp"
#include "base/maths.hpp"

namespace holm::solver {
namespace {

std::uint32_t checked_tiles(const Rules& rules) {
  if (rules.weights.empty() || rules.weights.size() > kMaxTiles) {
    fail("The rules have {} tiles; they may have from 1 to {}.", rules.weights.size(), kMaxTiles);
  }
  for (Tile tile = 0; tile < rules.tiles(); ++tile) {
    if (!std::isfinite(rules.weights[tile]) || rules.weights[tile] < 0) {
      fail("Tile {} has the weight {}; it must be 0 or more.", tile, rules.weights[tile]);
    }
  }
  for (const Relation& relation : rules.relations) {
    if (const std::size_t tiles = relation.way(false).socket.size(); tiles != rules.tiles()) {
      fail("The rules have {} weights, but a relation over {} tiles.", rules.tiles(), tiles);
    }
  }
  return rules.tiles();
}

std::size_t words_for(Tile tiles) {
  const std::size_t needed = divide_up(tiles, kWordBits);
  return needed <= kMaxFixedWords ? std::bit_ceil(needed) : round_up(needed, kMaxFixedWords);
}

void scale_weights(const Rules& rules, Tables& tables) {
  constexpr double kTotal = 0x1p31;
  const double largest = std::ranges::max(rules.weights);
  double sum = 0;
  for (const double weight : rules.weights) {
    sum += weight > 0 ? weight / largest : 0;
  }
  for (Tile tile = 0; tile < tables.tiles; ++tile) {
    std::uint32_t weight = 0;
    if (rules.weights[tile] > 0) {
      const double share = rules.weights[tile] / largest / sum;
      weight = std::max(1U, static_cast<std::uint32_t>(std::llround(share * kTotal)));
      add_tile(tables.wanted, tile);
    }
    add_tile(tables.all, tile);
    tables.weights.push_back(weight);
    tables.weight_logs.push_back(std::uint64_t{weight} * log2_fixed(std::max(weight, 1U)));
  }
  tables.weights.resize(tables.words * kWordBits);
}

AlignedArray<Word> tile_rows(const Rules& rules, const Tables& tables) {
  AlignedArray<Word> rows(tables.words * kWordBits * tables.row_words, 0);
  for (Tile tile = 0; tile < tables.tiles; ++tile) {
    for (std::uint32_t direction = 0; direction < tables.directions; ++direction) {
      const Domain support(&rows[tile * tables.row_words + direction * tables.words], tables.words);
      for (const Tile neighbour : rules.neighbours(tile, direction)) {
        add_tile(support, neighbour);
      }
    }
  }
  return rows;
}

AlignedArray<Word> byte_rows(const AlignedArray<Word>& by_tile, const Tables& tables) {
  const std::size_t bytes = divide_up(tables.tiles, 8U);
  const std::size_t width = tables.row_words;
  AlignedArray<Word> rows(bytes * 256 * width, 0);
  for (std::size_t byte = 0; byte < bytes; ++byte) {
    for (std::size_t value = 1; value < 256; ++value) {
      // A value's row is that of its lowest tile, joined to that of the other tiles.
      const std::size_t lowest = byte * 8 + static_cast<std::size_t>(std::countr_zero(value));
      const std::size_t others = byte * 256 + (value & (value - 1));
      for (std::size_t word = 0; word < width; ++word) {
        rows[(byte * 256 + value) * width + word] =
            by_tile[lowest * width + word] | rows[others * width + word];
      }
    }
  }
  return rows;
}

void add_patches(const Rules& rules, Tables& tables) {
  tables.sockets.resize(std::size_t{tables.tiles} * tables.directions);
  for (std::uint32_t direction = 0; direction < tables.directions; ++direction) {
    const Relation::Way& way = rules.way(direction);
    const auto first_socket = static_cast<std::uint32_t>(tables.patch_starts.size());
    for (std::size_t tile = 0; tile < tables.tiles; ++tile) {
      tables.sockets[tile * tables.directions + direction] = first_socket + way.socket[tile];
    }
    for (const std::vector<Tile>& accepted : way.accepts) {
      const auto start = static_cast<std::uint32_t>(tables.patches.size());
      tables.patch_starts.push_back(start);
      for (const Tile tile : accepted) {
        if (tables.patches.size() == start || tables.patches.back().word != tile / kWordBits) {
          tables.patches.push_back({0, tile / kWordBits});
        }
        tables.patches.back().tiles |= bit_of(tile);
      }
    }
  }
  tables.patch_starts.push_back(static_cast<std::uint32_t>(tables.patches.size()));
}

}  // namespace

Tables::Tables(const Rules& rules)
    : tiles(checked_tiles(rules)),
      directions(2 * static_cast<std::uint32_t>(rules.relations.size())),
      words(words_for(tiles)),
      row_words(round_up<std::size_t>(directions, kGroupDirections) * words),
      all(words),
      wanted(words) {
  scale_weights(rules, *this);
  if (words <= kMaxByteWords) {
    rows = byte_rows(tile_rows(rules, *this), *this);
  } else if (words <= kMaxRowWords) {
    rows = tile_rows(rules, *this);
  } else {
    add_patches(rules, *this);
  }
}

}  // namespace holm::solver
