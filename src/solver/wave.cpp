#include "solver/wave.hpp"

#include <algorithm>

namespace holm::solver {
namespace {

constexpr std::size_t kFirstTrail = 2048;
constexpr std::size_t kFirstQueue = 512;

}  // namespace

std::size_t trail_limit_for(Cell cells, std::size_t words) {
  // Enough to undo one choice that decides the whole grid, and any ordinary window.
  constexpr std::size_t kSpareBytes = std::size_t{32} << 20U;
  return cells + kSpareBytes / (words * sizeof(Word));
}

Wave::Wave(const Grid& cell_grid, const Tables& rule_tables, std::uint64_t seed)
    : tables(&rule_tables),
      words(rule_tables.words),
      hops(cell_grid.hops().data()),
      sides(static_cast<std::size_t>(cell_grid.sides())),
      domains(cell_grid.cells() * words),
      cells(cell_grid.cells()),
      trail_cells(kFirstTrail / words + sides + 1),
      trail_domains(trail_cells.size() * words),
      trail_limit(trail_limit_for(cell_grid.cells(), words)),
      queue(kFirstQueue + sides),
      keys(kFirstSlot + kMaxWindow),
      random(seed),
      conflict_domains(2 * words),
      support(rule_tables.row_words + words, ~Word{0}),
      supported(words, 0),
      list(rule_tables.tiles + kListBatch, 0),
      socket_stamps(rule_tables.patch_starts.size()) {
  for (Cell cell = 0; cell < cell_grid.cells();) {
    const Cell run = cell_grid.run_length(cell);
    std::fill_n(&cells[cell], run, CellState{cell_grid.shape(cell), kSlotAhead, false, false});
    cell += run;
  }
}

Domain Wave::change(Cell cell) {
  make_room();
  trail_cells[trail_size] = cell;
  std::ranges::copy(domain(cell), &trail_domains[trail_size * words]);
  ++trail_size;
  enqueue(cell);
  return domain(cell);
}

void Wave::forget_history() {
  trail_size = 0;
  history_lost = false;
  decisions.clear();
}

void Wave::make_room() {
  const std::size_t room = sides + 1;
  if (trail_size + room > trail_cells.size()) {
    if (trail_size >= trail_limit) {
      trail_size = 0;
      history_lost = true;
    } else {
      const std::size_t size = std::min(4 * trail_size, trail_limit) + room;
      trail_cells.resize(size, trail_size);
      trail_domains.resize(size * words, trail_size * words);
    }
  }
  if (queue_end + room > queue.size()) {
    std::shift_left(queue.data(), queue.data() + queue_end,
                    static_cast<std::ptrdiff_t>(queue_start));
    queue_end -= queue_start;
    queue_start = 0;
    if (2 * (queue_end + room) > queue.size()) {
      queue.resize(2 * (queue_end + room), queue_end);
    }
  }
}

void Wave::record_conflict(Cell cell, ConstDomain tiles, Cell neighbour) {
  conflict_cell = cell;
  conflict_neighbour = neighbour;
  const auto rest = std::ranges::copy(tiles, conflict_domains.begin()).out;
  if (neighbour != kNoCell) {
    std::ranges::copy(neighbour == cell ? tiles : domain(neighbour), rest);
  }
}

}  // namespace holm::solver
