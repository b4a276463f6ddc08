// What a search does about a conflict, from the cheapest remedy to the dearest.

#include <algorithm>
#include <ranges>

#include "solver/search.hpp"

namespace holm::solver {

void Search::recover() {
  // Only a constraint can break with no choice behind it.
  if (wave_.decisions.empty() && implied_) {
    status_ = Status::kImpossible;
    return;
  }
  if (backtrack() || status_ != Status::kRunning) {
    return;
  }
  if (wave_.history_lost) {
    restart();
    return;
  }
  const Cell trouble = wave_.conflict_cell;
  const Tactics::Remedy remedy = tactics_.on_dead_end(wave_.choices, was_shortsighted(trouble));
  wave_.lookahead = tactics_.lookahead();
  switch (remedy.kind) {
    case Tactics::Remedy::Kind::kRepair:
      repair({&trouble, 1}, remedy.reach);
      break;
    case Tactics::Remedy::Kind::kRewind:
      rewind(remedy.reach);
      break;
    case Tactics::Remedy::Kind::kRestart:
      restart();
      break;
  }
}

/// Undoes the latest choices and bans their tiles until the wave is consistent with a ban in
/// place. Otherwise it leaves the wave as it was before some choice, unless its history is lost.
bool Search::backtrack() {
  while (!wave_.history_lost && !wave_.decisions.empty()) {
    const Decision decision = wave_.decisions.back();
    const bool allowed = tactics_.may_backtrack(wave_.decisions.size());
    wave_.decisions.pop_back();
    steering_.note_trail(wave_, decision.trail_size);
    kernel_.undo(wave_, decision.trail_size);
    ++stats_.backtracks;
    tell(Event::Kind::kBacktrack, {&decision.cell, 1}, decision.tile);
    if (!allowed) {
      return false;
    }
    remove_tile(wave_.change(decision.cell), decision.tile);
    if (kernel_.propagate(wave_)) {
      steering_.note_trail(wave_, decision.trail_size);
      if (order_ == Order::kEntropy) {
        agenda_.rank_window();
      }
      return true;
    }
    if (wave_.decisions.empty() && implied_) {
      status_ = Status::kImpossible;
    } else if (!wave_.history_lost) {
      kernel_.undo(wave_, decision.trail_size);
    }
  }
  return false;
}

/// Whether a longer lookahead shows that the wave was already lost before the undone choices.
bool Search::was_shortsighted(Cell trouble) {
  constexpr std::size_t kRadius = 2;
  constexpr std::uint32_t kFurther = 2;
  close_history();
  if (wave_.lookahead >= wave_.tables->tiles || wave_.conflict_neighbour == kNoCell) {
    return false;
  }
  region_.gather(wave_, {&trouble, 1}, kRadius);
  for (const Cell cell : region_.all()) {
    wave_.enqueue(cell);
  }
  const bool consistent = propagate_or_undo(wave_, kernel_, kFurther * wave_.lookahead);
  steering_.note_trail(wave_, 0);
  return !consistent;
}

void Search::repair(std::span<const Cell> seeds, std::size_t radius) {
  ++stats_.repairs;
  agenda_.set_window_aside();
  for (; !clear(seeds, radius); radius += 1 + radius / 4) {
    // A radius that takes in all that the seeds connect to succeeds, but may cost too much.
    if (wave_.revisions >= wave_.budget) {
      restart();
      return;
    }
  }
}

void Search::rewind(std::size_t blocks) {
  ++stats_.rewinds;
  agenda_.set_window_aside();
  std::vector<Cell> cells = agenda_.rewind(blocks);
  // The notches that failed repairs left in earlier blocks are harder to fill than what they
  // replaced, so those cells get their tiles back. The oldest record of a cell is applied last.

  std::vector<Cell> restored;
  for (const auto& [cell, tile] : cleared_ | std::views::reverse) {
    if (wave_.cells[cell].slot == kSlotAhead) {
      cells.push_back(cell);
    } else if (tile != kNoTile) {
      set_only(wave_.domain(cell), tile);
      restored.push_back(cell);
      wave_.enqueue(cell);
    }
  }
  cleared_.clear();
  steering_.note(restored);
  if (!clear(cells, 0)) {
    cells.insert(cells.end(), restored.begin(), restored.end());
    repair(cells, 1);
  }
}

/// Returns the cells within `radius` of `seeds` to their start. False if the cells around them
/// cannot then be joined up.
bool Search::clear(std::span<const Cell> seeds, std::size_t radius) {
  // Nearby cells that are undecided or ahead of the sweep were narrowed by the tiles that go.
  constexpr std::size_t kMargin = 3;
  implied_ = false;
  wave_.forget_history();
  region_.gather(wave_, seeds, radius + kMargin + 1);
  wave_.revisions += region_.all().size();  // Clearing is work too.
  const auto reset = [&](Cell cell) {
    std::ranges::copy(start_.domain(cell), wave_.domain(cell).begin());
  };
  for (const Cell cell : region_.rings(0, radius)) {
    cleared_.emplace_back(cell, only_tile(wave_.domain(cell)));
    reset(cell);
  }
  for (const Cell cell : region_.rings(radius + 1, radius + kMargin)) {
    if (wave_.cells[cell].slot == kSlotAhead || !is_decided(wave_.domain(cell))) {
      reset(cell);
    }
  }
  // From the rim inwards, the way that the constraints will travel.
  std::for_each(region_.all().rbegin(), region_.all().rend(),
                [&](Cell cell) { wave_.enqueue(cell); });
  const bool consistent = propagate_or_undo(wave_, kernel_, wave_.lookahead);
  steering_.note(region_.all());
  steering_.note_trail(wave_, 0);
  if (consistent && avoids_unwanted()) {
    for (const Cell cell : region_.all()) {
      avoid_unwanted(cell);
    }
  }
  if (consistent) {
    agenda_.reopen(region_.all());
    tell(Event::Kind::kRepair, region_.rings(0, radius));
  }
  return consistent;
}

void Search::restart() {
  ++stats_.restarts;
  tactics_.on_restart();
  agenda_.restart();
  steering_.note_all();
  cleared_.clear();
  start_.restore(wave_.domains);
  wave_.forget_history();
  implied_ = true;
  // Charged as if each cell were revised, so that restarts alone cannot outlast the budget.
  wave_.revisions += grid_.cells();
  if (tactics_.probes()) {
    constexpr std::size_t kProbeCells = 128;
    const Cell trouble = wave_.conflict_cell;
    region_.gather(wave_, {&trouble, 1}, kProbeCells, kProbeCells);
    agenda_.bring_forward(region_.all());
  }
  avoid_unwanted_everywhere();
  tell(Event::Kind::kRestart);
}

bool Search::avoids_unwanted() const {
  return tactics_.avoids_unwanted() && wave_.tables->wanted != wave_.tables->all;
}

void Search::avoid_unwanted_everywhere() {
  failed_avoidance_ = 0;
  if (avoids_unwanted()) {
    for (Cell cell = 0; cell < grid_.cells(); ++cell) {
      avoid_unwanted(cell);
    }
  }
}

/// Bans the tiles of weight zero from a cell, unless that plainly leaves no solution.
void Search::avoid_unwanted(Cell cell) {
  const ConstDomain wanted = wave_.tables->wanted;
  // A ban that fails may have crossed the whole grid, and the next cell's may do so again.
  const bool worth_trying = failed_avoidance_ < 100'000 + std::uint64_t{8} * grid_.cells();
  if (worth_trying && overlap(wave_.domain(cell), wanted) &&
      !is_subset(wave_.domain(cell), wanted)) {
    implied_ = false;
    wave_.forget_history();
    intersect(wave_.change(cell), wanted);
    const std::uint64_t before = wave_.revisions;
    if (!propagate_or_undo(wave_, kernel_, kFullLookahead)) {
      failed_avoidance_ += wave_.revisions - before;
    }
    steering_.note_trail(wave_, 0);
  }
}

}  // namespace holm::solver
