#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/aligned.hpp"
#include "holm/grid.hpp"
#include "holm/random.hpp"
#include "solver/domain.hpp"
#include "solver/tables.hpp"

namespace holm::solver {

/// The next cell to decide is picked from a *window* of cells, each with a slot in `Wave::keys`.
/// Cells outside the window point at one of two spare slots, so keys are written without a branch.
inline constexpr std::uint16_t kSlotAhead = 0;   ///< The sweep has not reached the cell.
inline constexpr std::uint16_t kSlotBehind = 1;  ///< It has.
inline constexpr std::uint16_t kFirstSlot = 16;
inline constexpr std::size_t kMaxWindow = 4096;
/// The window's keys are scanned this many at a time.
inline constexpr std::size_t kKeyBatch = 64;

/// A key is `rank << 16 | slot`. The least goes first; from this value up the cell is decided.
inline constexpr std::uint32_t kDecidedKey = 0x8000'0000;
inline constexpr std::uint32_t kRankShift = 16;

inline constexpr std::uint32_t kFullLookahead = UINT32_MAX;

/// The kernels list tiles this many at a time, and so write past the end of a list. What they write
/// there is below the domain's width in bits.
inline constexpr std::uint32_t kListBatch = 4;

struct CellState {
  std::uint32_t shape;
  std::uint16_t slot;
  bool queued;
  /// Belongs to the region being gathered.
  bool marked;
};

/// A tile picked at random, and the length of the trail just before.
struct Decision {
  Cell cell;
  Tile tile;
  std::size_t trail_size;
};

/// All that the kernels read and write.
///
/// Between calls to them, every decided cell has been revised since it or a neighbour last gained
/// a tile. So once all cells are decided, every pair of neighbours is valid.
struct Wave {
  Wave(const Grid& cell_grid, const Tables& rule_tables, std::uint64_t seed);

  [[nodiscard]] Domain domain(Cell cell) { return {&domains[cell * words], words}; }
  [[nodiscard]] ConstDomain domain(Cell cell) const { return {&domains[cell * words], words}; }

  template <typename Visit>
  void for_each_neighbour(Cell cell, const Visit& visit) const {
    for (const Hop hop : std::span(hops + cells[cell].shape * sides, sides)) {
      if (hop.offset != 0) {
        visit(cell + static_cast<Cell>(hop.offset));
      }
    }
  }

  /// Has the cell revised by the next propagation.
  void enqueue(Cell cell) {
    if (!cells[cell].queued) {
      if (queue_end == queue.size()) {
        make_room();
      }
      cells[cell].queued = true;
      queue[queue_end++] = cell;
    }
  }

  /// Records the cell on the trail and queues it. The caller then narrows the returned domain.
  Domain change(Cell cell);

  /// Makes the present state the oldest that can be returned to.
  void forget_history();

  /// Makes room on the trail and in the queue for one revision.
  void make_room();

  /// Records that `neighbour` leaves nothing of `tiles` for `cell`.
  void record_conflict(Cell cell, ConstDomain tiles, Cell neighbour);

  const Tables* tables;
  std::size_t words;
  const Hop* hops;
  std::size_t sides;
  AlignedArray<Word> domains;
  AlignedArray<CellState> cells;

  /// Each change of a domain: the cell, and what it held before.
  AlignedArray<Cell> trail_cells;
  AlignedArray<Word> trail_domains;
  std::size_t trail_size = 0;
  /// A trail that would grow past this is dropped instead, which sets `history_lost`.
  std::size_t trail_limit;
  bool history_lost = false;
  std::vector<Decision> decisions;

  AlignedArray<Cell> queue;
  std::size_t queue_start = 0;
  std::size_t queue_end = 0;

  std::vector<Cell> window;
  AlignedArray<std::uint32_t> keys;
  /// Applied to each key's rank. `kDecidedKey` leaves the slots to set the order.
  std::uint32_t rank_mask = UINT32_MAX;

  /// Cells with more candidates than this are not revised: they cost most and rule out least.
  std::uint32_t lookahead = kFullLookahead;
  Random random;
  /// The cell that was about to be decided when the kernel last paused.
  Cell next_cell = kNoCell;
  std::uint64_t choices = 0;
  std::uint64_t revisions = 0;
  std::uint64_t budget = UINT64_MAX;

  Cell conflict_cell = kNoCell;
  Cell conflict_neighbour = kNoCell;
  /// The cell's domain and then the neighbour's.
  std::vector<Word> conflict_domains;

  /// The last revised domain's support in each direction, then a full set for "no neighbour".
  AlignedArray<Word> support;
  /// The domain that `support` belongs to, kept only if it is large.
  AlignedArray<Word> supported;
  bool has_supported = false;
  AlignedArray<Tile> list;
  /// For each socket, the value of `stamp` when it was last added to `support`.
  std::vector<std::uint64_t> socket_stamps;
  std::uint64_t stamp = 0;
};

/// How many changes the trail of a solve may hold.
std::size_t trail_limit_for(Cell cells, std::size_t words);

}  // namespace holm::solver
