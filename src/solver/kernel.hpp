#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "solver/wave.hpp"

namespace holm::solver {

/// Why `Kernel::advance` returned.
enum class Stop : std::uint8_t {
  /// It made the choices asked for, or the budget is spent.
  kPaused,
  kWindowDone,
  /// The last choice left a cell without tiles, and has not been undone.
  kConflict,
};

/// The solver's hot code, compiled for one domain width and one instruction set.
struct Kernel {
  /// Decides the window's cells, least key first, and propagates each choice.
  Stop (*advance)(Wave& wave, std::uint64_t choices);
  /// Revises cells until the queue is empty. On a conflict it records that, empties the queue
  /// and returns false.
  bool (*propagate)(Wave& wave);
  /// Takes changes back until the trail has this length.
  void (*undo)(Wave& wave, std::size_t trail_size);
  /// Gives each cell of the window its slot and key.
  void (*key_window)(Wave& wave);
  /// Fills `wave.support` for a domain.
  void (*find_support)(Wave& wave, const Word* domain);
  /// The tile of each cell of a solved wave.
  void (*read_tiles)(const Wave& wave, std::span<Tile> tiles);
};

Kernel choose_kernel(const Wave& wave);

/// Propagates with this lookahead, and on a conflict takes the whole trail back, however long.
inline bool propagate_or_undo(Wave& wave, const Kernel& kernel, std::uint32_t lookahead) {
  const std::size_t trail_limit = std::exchange(wave.trail_limit, SIZE_MAX / 8);
  std::swap(wave.lookahead, lookahead);
  const bool consistent = kernel.propagate(wave);
  wave.lookahead = lookahead;
  wave.trail_limit = trail_limit;
  if (!consistent) {
    kernel.undo(wave, 0);
  }
  return consistent;
}

}  // namespace holm::solver
