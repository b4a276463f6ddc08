#include "solver/start.hpp"

#include <algorithm>
#include <utility>

#include "solver/region.hpp"

namespace holm::solver {
namespace {

using TileSet = std::vector<Word>;

void fill(AlignedArray<Word>& domains, ConstDomain domain) {
  // Doubling the filled part makes this a few large copies whatever the width.
  std::ranges::copy(domain, domains.data());
  constexpr std::size_t kStaysInCache = 1024;
  std::size_t chunk = domain.size();
  for (std::size_t done = chunk; done < domains.size();) {
    const std::size_t count = std::min(chunk, domains.size() - done);
    std::copy_n(domains.data(), count, &domains[done]);
    done += count;
    chunk = chunk < kStaysInCache ? done : chunk;
  }
}

/// What is left of `tiles` in a cell whose neighbours, on every side, may all hold `tiles`.
TileSet surrounded(const TileSet& tiles, const Grid& grid, Wave& wave, const Kernel& kernel) {
  std::ranges::copy(tiles, wave.domain(0).begin());  // The kernel needs it aligned.
  kernel.find_support(wave, wave.domain(0).data());
  TileSet result = tiles;
  for (int side = 0; side < grid.sides(); ++side) {
    TileSet fitting(wave.words);
    bool linked = false;
    for (std::uint32_t direction = 0; direction < grid.directions(); ++direction) {
      const Joint joint = grid.joints()[direction / 2];
      if ((direction % 2 == 0 ? joint.other_side : joint.side) == side) {
        linked = true;
        for (std::size_t word = 0; word < wave.words; ++word) {
          fitting[word] |= wave.support[direction * wave.words + word];
        }
      }
    }
    if (linked) {
      intersect(result, fitting);
    }
  }
  return result;
}

/// Entry `i` holds all that a cell can hold when it is more than `i` steps from any border or pin.
/// The entries shrink until they are stable or the next would be empty.
struct Interior {
  std::vector<TileSet> by_depth;
  bool stable = false;
};

Interior find_interior(const Problem& problem, Wave& wave, const Kernel& kernel) {
  constexpr std::size_t kDeepest = 1024;
  Interior interior{{wave.tables->all}};
  for (const Tile tile : problem.reserved) {
    remove_tile(interior.by_depth[0], tile);
  }
  while (!interior.stable && interior.by_depth.size() < kDeepest) {
    TileSet next = surrounded(interior.by_depth.back(), problem.grid, wave, kernel);
    if (is_empty(next)) {
      break;
    }
    interior.stable = next == interior.by_depth.back();
    if (!interior.stable) {
      interior.by_depth.push_back(std::move(next));
    }
  }
  return interior;
}

/// Where a side has several joints, the interior fits across some of them, but maybe not each.
bool fits_across_every_joint(const TileSet& tiles, Wave& wave, const Kernel& kernel) {
  const TileSet first(wave.domain(0).begin(), wave.domain(0).end());
  std::ranges::copy(tiles, wave.domain(0).begin());
  kernel.find_support(wave, wave.domain(0).data());
  std::ranges::copy(first, wave.domain(0).begin());
  bool fits = true;
  for (std::size_t direction = 0; direction < wave.tables->directions; ++direction) {
    fits = fits && is_subset(tiles, {&wave.support[direction * wave.words], wave.words});
  }
  return fits;
}

std::vector<Cell> border_and_pinned_cells(const Problem& problem, bool with_border) {
  const Grid& grid = problem.grid;
  const auto sides = static_cast<std::size_t>(grid.sides());
  std::vector<Cell> cells;
  for (Cell cell = 0; with_border && cell < grid.cells();) {
    const Cell end = cell + grid.run_length(cell);
    const auto hops = grid.hops().subspan(grid.shape(cell) * sides, sides);
    const bool on_border = std::ranges::count(hops, grid.directions(), &Hop::direction) > 0;
    for (; on_border && cell < end; ++cell) {
      cells.push_back(cell);
    }
    cell = end;
  }
  for (const Pin& pin : problem.pins) {
    cells.insert(cells.end(), pin.cells.begin(), pin.cells.end());
  }
  return cells;
}

bool apply_pins(const Problem& problem, Wave& wave) {
  for (const Pin& pin : problem.pins) {
    for (const Cell cell : pin.cells) {
      std::ranges::copy(wave.tables->all, wave.domain(cell).begin());
    }
  }
  for (const Pin& pin : problem.pins) {
    TileSet tiles(wave.words);
    for (const Tile tile : pin.tiles) {
      add_tile(tiles, tile);
    }
    for (const Cell cell : pin.cells) {
      if (!overlap(wave.domain(cell), tiles)) {
        wave.record_conflict(cell, wave.domain(cell), kNoCell);
        return false;
      }
      intersect(wave.domain(cell), tiles);
    }
  }
  return true;
}

bool apply_rim(const Rim& rim, Wave& wave, const Kernel& kernel) {
  constexpr std::uint32_t kLookahead = 32;
  for (const auto& [cell, tile] : rim.tiles) {
    if ((wave.domain(cell)[tile / kWordBits] & bit_of(tile)) == 0) {
      wave.record_conflict(cell, wave.domain(cell), kNoCell);
      return false;
    }
    set_only(wave.domain(cell), tile);
    wave.enqueue(cell);
  }
  const std::uint32_t lookahead = std::exchange(wave.lookahead, kLookahead);
  const bool consistent = kernel.propagate(wave);
  wave.lookahead = lookahead;
  return consistent;
}

}  // namespace

bool Start::settle(const Problem& problem, Wave& wave, const Kernel& kernel, const Rim& rim) {
  const Interior interior = find_interior(problem, wave, kernel);
  const TileSet& deepest = interior.by_depth.back();
  const std::size_t depth = interior.by_depth.size();
  fill(wave.domains, deepest);

  // Only the cells near a border or a pin differ from the interior, so only they are revised.
  Region near;
  near.gather(wave, border_and_pinned_cells(problem, depth > 1), depth);
  for (std::size_t ring = 0; ring < depth; ++ring) {
    for (const Cell cell : near.rings(ring, ring)) {
      std::ranges::copy(interior.by_depth[std::max<std::size_t>(ring, 1) - 1],
                        wave.domain(cell).begin());
    }
  }
  if (!apply_pins(problem, wave)) {
    return false;
  }
  for (const Cell cell : near.all()) {
    wave.enqueue(cell);
  }

  const bool revise_all = !interior.stable || !fits_across_every_joint(deepest, wave, kernel);
  for (Cell cell = 0; revise_all && cell < wave.cells.size(); ++cell) {
    if (is_empty(wave.domain(cell))) {
      wave.record_conflict(cell, wave.tables->all, kNoCell);
      return false;
    }
    wave.enqueue(cell);
  }
  uniform_ = wave.queue_end == 0 && rim.tiles.empty();
  // Nothing here is ever undone, so the trail need not grow.
  const std::size_t trail_limit = std::exchange(wave.trail_limit, 0);
  if (!kernel.propagate(wave) || !apply_rim(rim, wave, kernel)) {
    return false;
  }
  wave.trail_limit = trail_limit;
  wave.forget_history();
  words_ = wave.words;
  domains_ = AlignedArray<Word>(uniform_ ? words_ : wave.domains.size());
  std::copy_n(wave.domains.data(), domains_.size(), domains_.data());
  return true;
}

std::optional<std::vector<Cell>> Start::narrow(Cell cell, ConstDomain tiles, Wave& wave,
                                               const Kernel& kernel) {
  if (uniform_) {
    AlignedArray<Word> each(wave.domains.size());
    restore(each);
    domains_ = std::move(each);
    uniform_ = false;
  }
  wave.forget_history();
  std::swap(wave.domains, domains_);
  intersect(wave.change(cell), tiles);
  std::optional<std::vector<Cell>> changed;
  if (propagate_or_undo(wave, kernel, kFullLookahead)) {
    changed.emplace(wave.trail_cells.data(), wave.trail_cells.data() + wave.trail_size);
  }
  std::swap(wave.domains, domains_);
  wave.forget_history();
  return changed;
}

void Start::restore(AlignedArray<Word>& domains) const {
  if (uniform_) {
    fill(domains, domain(0));
  } else {
    std::copy_n(domains_.data(), domains_.size(), domains.data());
  }
}

}  // namespace holm::solver
