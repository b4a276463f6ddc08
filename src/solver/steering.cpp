#include "solver/steering.hpp"

#include <algorithm>
#include <numeric>

namespace holm::solver {

void Steering::note(std::span<const Cell> cells) {
  if (active()) {
    changed_.insert(changed_.end(), cells.begin(), cells.end());
  }
}

void Steering::note_trail(const Wave& wave, std::size_t start) {
  if (wave.history_lost) {
    note_all();
  } else {
    note({wave.trail_cells.data() + start, wave.trail_size - start});
  }
}

Cell Steering::check(const Wave& wave) {
  if (std::exchange(all_changed_, false)) {
    changed_.resize(wave.cells.size());
    std::iota(changed_.begin(), changed_.end(), 0);
  }
  Cell broken = kNoCell;
  for (const auto& constraint : constraints_) {
    broken = std::min(broken, constraint->check({wave.domains.data(), wave.words}, changed_));
  }
  changed_.clear();
  return broken;
}

Tile Steering::pick_tile(Wave& wave, Cell cell) {
  tiles_.clear();
  weights_.clear();
  for_each_tile(wave.domain(cell), [&](Tile tile) {
    tiles_.push_back(tile);
    weights_.push_back(wave.tables->weights[tile]);
  });
  for (const auto& constraint : constraints_) {
    constraint->weigh(cell, tiles_, weights_);
  }
  std::partial_sum(weights_.begin(), weights_.end(), weights_.begin());
  if (!(weights_.back() > 0)) {
    return tiles_[wave.random.below(static_cast<std::uint32_t>(tiles_.size()))];
  }
  const auto found = std::upper_bound(weights_.begin(), weights_.end() - 1,
                                      wave.random.fraction() * weights_.back());
  return tiles_[static_cast<std::size_t>(found - weights_.begin())];
}

Stop Steering::advance(Wave& wave, const Kernel& kernel, std::uint64_t choices) {
  if (const Cell broken = check(wave); broken != kNoCell) {
    wave.record_conflict(broken, wave.domain(broken), kNoCell);
    return ++wave.revisions >= wave.budget ? Stop::kPaused : Stop::kConflict;
  }
  if (wave.window.empty()) {
    return Stop::kWindowDone;
  }
  Cell cell = kNoCell;
  for (std::size_t index = 0; index < constraints_.size() && cell == kNoCell; ++index) {
    cell = constraints_[index]->wanted_cell({wave.domains.data(), wave.words});
  }
  if (cell == kNoCell) {
    if (kernel.advance(wave, 0) == Stop::kWindowDone) {
      return Stop::kWindowDone;
    }
    cell = wave.next_cell;
  }
  wave.next_cell = cell;
  if (choices == 0 || wave.revisions >= wave.budget) {
    return Stop::kPaused;
  }
  const Tile tile = pick_tile(wave, cell);
  wave.decisions.push_back({cell, tile, wave.trail_size});
  ++wave.choices;
  set_only(wave.change(cell), tile);
  const bool consistent = kernel.propagate(wave);
  note_trail(wave, wave.decisions.back().trail_size);
  return consistent ? Stop::kPaused : Stop::kConflict;
}

}  // namespace holm::solver
