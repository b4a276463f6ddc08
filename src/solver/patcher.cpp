#include "solver/patcher.hpp"

namespace holm::solver {

Patcher::Patcher(const Problem& problem, std::span<const Tile> tiles, std::uint64_t seed)
    : wave_(problem.grid, problem.rules.tables(), seed), kernel_(choose_kernel(wave_)) {
  // With many tiles, revising the cells that can still hold most of them costs more than it saves.
  constexpr std::uint32_t kLookahead = 48;
  start_.settle(problem, wave_, kernel_);
  wave_.lookahead = kLookahead;
  for (Cell cell = 0; cell < tiles.size(); ++cell) {
    if (const Tile tile = tiles[cell];
        tile != kNoTile && (wave_.domain(cell)[tile / kWordBits] & bit_of(tile)) != 0) {
      set_only(wave_.domain(cell), tile);
    }
  }
}

bool Patcher::solve(std::span<const Cell> seeds, std::size_t radius, std::span<const Need> needs,
                    const Favourite& favourite) {
  wave_.forget_history();
  region_.gather(wave_, seeds, radius + 1);
  cells_ = region_.rings(0, radius);
  // The rim goes first, and then inwards, the way that its constraints will travel.
  for (const Cell cell : region_.rings(radius + 1, radius + 1)) {
    wave_.enqueue(cell);
  }
  for (std::size_t left = cells_.size(); left > 0; --left) {
    std::ranges::copy(start_.domain(cells_[left - 1]), wave_.change(cells_[left - 1]).begin());
  }
  bool solved = true;
  for (const Need& need : needs) {
    solved = solved && overlap(wave_.domain(need.cell), need.tiles);
    if (solved) {
      intersect(wave_.domain(need.cell), need.tiles);
    }
  }
  solved = kernel_.propagate(wave_) && solved;
  patience_ = 3 + static_cast<int>(cells_.size() / 8);
  for (const Cell cell : cells_) {
    solved = solved && decide(cell, favourite);
  }
  if (!solved) {
    take_back();
  }
  return solved;
}

bool Patcher::decide(Cell cell, const Favourite& favourite) {
  while (!is_decided(wave_.domain(cell))) {
    const Tile wanted = favourite ? favourite(cell, wave_.domain(cell)) : kNoTile;
    const Tile tile = wanted != kNoTile ? wanted : by_weight(wave_.domain(cell));
    const std::size_t before = wave_.trail_size;
    set_only(wave_.change(cell), tile);
    if (kernel_.propagate(wave_)) {
      return true;
    }
    kernel_.undo(wave_, before);
    remove_tile(wave_.change(cell), tile);
    if (!kernel_.propagate(wave_) || --patience_ < 0) {
      return false;
    }
  }
  return true;
}

Tile Patcher::by_weight(ConstDomain domain) {
  const std::span<const std::uint32_t> weights = wave_.tables->weights;
  std::uint32_t total = 0;
  for_each_tile(domain, [&](Tile tile) { total += weights[tile]; });
  std::int64_t left = wave_.random.below(total);
  Tile picked = kNoTile;
  for_each_tile(domain, [&](Tile tile) {
    picked = left >= 0 ? tile : picked;
    left -= weights[tile];
  });
  return picked;
}

}  // namespace holm::solver
