#include "solver/agenda.hpp"

#include <algorithm>

#include "base/maths.hpp"

namespace holm::solver {

Agenda::Agenda(const Grid& grid, Order order, Wave& wave, const Kernel& kernel)
    : grid_(&grid),
      order_(order),
      wave_(&wave),
      kernel_(&kernel),
      sweep_(grid, order == Order::kRows) {
  if (order == Order::kRows) {
    wave.rank_mask = kDecidedKey;
  }
}

bool Agenda::open_window(int edge) {
  std::vector<Cell>& window = wave_->window;
  for (const Cell cell : window) {
    wave_->cells[cell].slot = kSlotBehind;
  }
  window.clear();
  take_waiting(edge);
  if (window.empty() && !sweep_.next(edge, window)) {
    return false;
  }
  // Equal ranks go by slot, so shuffling the slots breaks ties at random.
  if (order_ != Order::kRows) {
    Random random = wave_->random;
    for (std::uint32_t i = 1; i < window.size(); ++i) {
      std::swap(window[i], window[random.below(i + 1)]);
    }
    wave_->random = random;
  }
  rank_window();
  return true;
}

void Agenda::take_waiting(int edge) {
  const auto capacity = static_cast<std::size_t>(std::max(edge * edge, 256));
  const std::span<Cell> recent = std::span(waiting_).subspan(ordered_);
  if (recent.size() > capacity || order_ == Order::kRows) {
    sweep_.sort(recent, edge);
    std::ranges::reverse(recent);
  }
  while (!waiting_.empty() && wave_->window.size() < capacity) {
    const Cell cell = waiting_.back();
    waiting_.pop_back();
    if (wave_->cells[cell].slot == kSlotBehind && !is_decided(wave_->domain(cell))) {
      wave_->cells[cell].slot = kFirstSlot;  // Taken; the kernel gives the real slot.
      wave_->window.push_back(cell);
    }
  }
  ordered_ = waiting_.size();
}

void Agenda::set_window_aside() {
  bring_forward(wave_->window);
  wave_->window.clear();
}

void Agenda::reopen(std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    if (wave_->cells[cell].slot == kSlotBehind && !is_decided(wave_->domain(cell))) {
      waiting_.push_back(cell);
    }
  }
}

void Agenda::bring_forward(std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    wave_->cells[cell].slot = kSlotBehind;
  }
  reopen(cells);
}

std::vector<Cell> Agenda::rewind(std::size_t blocks) {
  std::vector<Cell> cells;
  sweep_.rewind(blocks, cells);
  for (const Cell cell : cells) {
    wave_->cells[cell].slot = kSlotAhead;
  }
  return cells;
}

void Agenda::restart() {
  for (Cell cell = 0; cell < grid_->cells(); ++cell) {
    wave_->cells[cell].slot = kSlotAhead;
  }
  wave_->window.clear();
  waiting_.clear();
  ordered_ = 0;
  sweep_ = Sweep(*grid_, order_ == Order::kRows);
}

void Agenda::rank_window() {
  kernel_->key_window(*wave_);
  if (order_ == Order::kEntropy) {
    for (const Cell cell : wave_->window) {
      rank_by_entropy(cell);
    }
  }
}

void Agenda::rank_changes(std::size_t trail_start) {
  for (std::size_t i = trail_start; i < wave_->trail_size; ++i) {
    rank_by_entropy(wave_->trail_cells[i]);
  }
}

void Agenda::rank_by_entropy(Cell cell) {
  const std::uint32_t slot = wave_->cells[cell].slot;
  if (slot < kFirstSlot || is_decided(wave_->domain(cell))) {
    return;
  }
  std::uint32_t total = 0;
  std::uint64_t logs = 0;
  for_each_tile(wave_->domain(cell), [&](Tile tile) {
    total += wave_->tables->weights[tile];
    logs += wave_->tables->weight_logs[tile];
  });
  // In units of 2^-10 bits, the entropy of the largest tile set still fits a rank.
  const auto entropy =
      total == 0 ? 0 : log2_fixed(total) - static_cast<std::uint32_t>(logs / total);
  wave_->keys[slot] = ((entropy >> 6U) << kRankShift) | slot;
}

}  // namespace holm::solver
