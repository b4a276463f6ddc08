#include "solver/search.hpp"

#include <algorithm>

namespace holm::solver {
namespace {

/// An easy solve takes 2 to 10 revisions a cell, and a hard one a few hundred. With thousands of
/// tiles each costs far more, so there are fewer.
std::uint64_t default_budget(Cell cells, std::size_t words) {
  const std::uint64_t cost = std::max<std::size_t>(1, words / 8);
  return (30'000'000 + std::uint64_t{170} * cells) / cost + std::uint64_t{30} * cells;
}

}  // namespace

Search::Search(const Problem& problem, const SolverParams& params, std::uint64_t seed,
               Constraints constraints, const Rim& rim)
    : grid_(problem.grid),
      rules_(problem.rules),
      order_(params.order),
      wave_(grid_, rules_.tables(), seed),
      kernel_(choose_kernel(wave_)),
      agenda_(grid_, order_, wave_, kernel_),
      steering_(std::move(constraints)),
      tactics_(order_, rules_.tables().tiles, steering_.active(), rim) {
  if (!start_.settle(problem, wave_, kernel_, rim)) {
    status_ = Status::kImpossible;
    return;
  }
  wave_.lookahead = tactics_.lookahead();
  wave_.budget = params.budget != 0 ? params.budget : default_budget(grid_.cells(), wave_.words);
  avoid_unwanted_everywhere();
}

Status Search::advance(std::uint64_t choices, const Control& control) {
  if (status_ == Status::kCancelled) {
    status_ = Status::kRunning;
  }
  const std::uint64_t first_choice = wave_.choices;
  while (status_ == Status::kRunning) {
    if (control.cancelled()) {
      status_ = Status::kCancelled;
      break;
    }
    const std::uint64_t left = choices - (wave_.choices - first_choice);
    const Stop stop = in_conflict_ ? Stop::kConflict : decide(left);
    in_conflict_ = false;
    if (stop == Stop::kWindowDone) {
      open_window();
      control.report(agenda_.sweep().share_done());
    } else if (stop == Stop::kConflict) {
      recover();
    } else if (wave_.revisions >= wave_.budget) {
      give_up();
    } else if (left == 0) {
      break;
    }
  }
  return status_;
}

Stop Search::decide(std::uint64_t choices) {
  if (!observer_ && order_ != Order::kEntropy && !steering_.active()) {
    return kernel_.advance(wave_, choices);
  }
  const std::size_t before = wave_.decisions.size();
  const Stop stop = steering_.active()
                        ? steering_.advance(wave_, kernel_, choices)
                        : kernel_.advance(wave_, std::min<std::uint64_t>(choices, 1));
  in_conflict_ = stop == Stop::kConflict;
  if (wave_.decisions.size() > before) {
    const Decision& decision = wave_.decisions.back();
    if (order_ == Order::kEntropy) {
      agenda_.rank_changes(wave_.history_lost ? 0 : decision.trail_size);
    }
    tell(Event::Kind::kChoice, {&decision.cell, 1}, decision.tile);
  }
  return stop;
}

void Search::open_window() {
  close_history();
  const std::size_t block = agenda_.sweep().position();
  if (!agenda_.open_window(tactics_.block_edge())) {
    status_ = Status::kSolved;
    return;
  }
  if (agenda_.sweep().position() != block) {
    cleared_.clear();
  }
  tactics_.on_window(agenda_.sweep().position(), wave_.choices);
  wave_.lookahead = tactics_.lookahead();
}

void Search::close_history() {
  implied_ = implied_ && wave_.decisions.empty();
  wave_.forget_history();
}

void Search::give_up() {
  status_ = Status::kGaveUp;
  if (wave_.conflict_cell == kNoCell) {
    wave_.record_conflict(wave_.next_cell, wave_.domain(wave_.next_cell), kNoCell);
  }
}

bool Search::limit(Cell cell, ConstDomain tiles) {
  if (std::exchange(in_conflict_, false)) {
    recover();
  }
  if (status_ == Status::kImpossible || status_ == Status::kGaveUp) {
    return false;
  }
  if (!overlap(start_.domain(cell), tiles)) {
    wave_.record_conflict(cell, start_.domain(cell), kNoCell);
    return false;
  }
  close_history();
  std::optional<std::vector<Cell>> changed = start_.narrow(cell, tiles, wave_, kernel_);
  if (!changed) {
    agenda_.rank_window();
    return false;
  }
  status_ = Status::kRunning;
  steering_.note_all();
  cleared_.clear();
  if (narrow_to_start(*changed)) {
    agenda_.rank_window();
    return true;
  }
  // Choices already made are in the way. Clear the cells that disagree, and around them as needed.
  std::erase_if(*changed,
                [&](Cell other) { return is_subset(wave_.domain(other), start_.domain(other)); });
  repair(*changed, 0);
  cleared_.clear();
  return true;
}

bool Search::narrow_to_start(std::span<const Cell> cells) {
  const auto can_narrow = [&](Cell cell) {
    return overlap(wave_.domain(cell), start_.domain(cell));
  };
  if (!std::ranges::all_of(cells, can_narrow)) {
    return false;
  }
  // Each cell changes at most once here, so the trail stays within its limit.
  for (const Cell cell : cells) {
    if (!is_subset(wave_.domain(cell), start_.domain(cell))) {
      intersect(wave_.change(cell), start_.domain(cell));
    }
  }
  return propagate_or_undo(wave_, kernel_, wave_.lookahead);
}

SolverStats Search::stats() const {
  SolverStats stats = stats_;
  stats.choices = wave_.choices;
  stats.revisions = wave_.revisions;
  return stats;
}

}  // namespace holm::solver
