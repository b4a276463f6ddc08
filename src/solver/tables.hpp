#pragma once

#include <cstdint>
#include <vector>

#include "base/aligned.hpp"
#include "holm/rules.hpp"
#include "solver/domain.hpp"

namespace holm::solver {

/// Domains of up to this many words look their support up a byte at a time.
inline constexpr std::size_t kMaxByteWords = 2;
/// Domains of up to this many words have a width fixed at compile time.
inline constexpr std::size_t kMaxFixedWords = 8;
/// Domains of up to this many words have dense rows.
inline constexpr std::size_t kMaxRowWords = 24;
/// Dense rows hold directions in groups of this many, which one pass keeps in registers.
inline constexpr std::size_t kGroupDirections = 4;

/// The tiles that a socket accepts within one word of a domain.
struct Patch {
  Word tiles;
  std::uint32_t word;
};

/// Rules as the kernels read them. The *support* of a domain in a direction is the set of tiles
/// that fit there beside at least one of its tiles.
struct Tables {
  explicit Tables(const Rules& rules);

  Tile tiles;
  std::uint32_t directions;
  /// The width of a domain: 1, 2, 4, or a multiple of 8.
  std::size_t words;
  /// Words in a row of supports: all directions, padded to whole groups.
  std::size_t row_words;

  /// Every tile.
  std::vector<Word> all;
  /// The tiles whose weight is above zero.
  std::vector<Word> wanted;
  /// Scaled to sum to about 2^31, and padded with zeros to the width of a domain.
  std::vector<std::uint32_t> weights;
  /// weight * log2(weight), in units of 2^-16.
  std::vector<std::uint64_t> weight_logs;

  /// Up to `kMaxRowWords`: a row for each value of each byte of a domain, or else for each tile.
  AlignedArray<Word> rows;

  /// For wider domains: `sockets[tile * directions + direction]` names a socket, whose patches
  /// run from `patch_starts[socket]` to `patch_starts[socket + 1]`.
  std::vector<std::uint32_t> sockets;
  std::vector<std::uint32_t> patch_starts;
  std::vector<Patch> patches;
};

}  // namespace holm::solver
