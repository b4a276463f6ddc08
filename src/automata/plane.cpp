// The plane is cut into tiles. In each round, every tile near live cells gathers those within reach
// on to a board just large enough, takes the round's steps, and keeps what lies in it as a patch.

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "automata/board.hpp"
#include "automata/rectangles.hpp"
#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "holm/random.hpp"

namespace holm {
namespace {

using automata::Board;
using automata::Word;
using Patch = Plane::Patch;

constexpr std::int64_t kBits = BitGrid::kWordBits;
/// With a word on either side, a tile is a whole number of vectors wide.
constexpr std::int64_t kTileWidth = 30 * kBits;
constexpr std::int64_t kTileHeight = 768;
/// The origin lies inside a tile, so that a pattern of the usual size needs few.
constexpr std::int64_t kTileLeft = -7 * kBits;
constexpr std::int64_t kTileTop = -kTileHeight / 3;

constexpr std::size_t kMostWords = std::size_t{1} << 27U;

/// Row, then column.
using TileKey = std::pair<std::int64_t, std::int64_t>;

Rectangle area_of(TileKey tile) {
  return {kTileLeft + tile.second * kTileWidth, kTileTop + tile.first * kTileHeight, kTileWidth,
          kTileHeight};
}

Rectangle area_of(const Patch& patch) {
  return {patch.x, patch.y, static_cast<std::int64_t>(patch.cells.width()),
          static_cast<std::int64_t>(patch.cells.rows())};
}

template <typename Visit>
void for_each_tile(const Rectangle& area, const Visit& visit) {
  for (TileKey tile{divide_down(area.y - kTileTop, kTileHeight), 0};
       area_of(tile).y < area.bottom(); ++tile.first) {
    for (tile.second = divide_down(area.x - kTileLeft, kTileWidth); area_of(tile).x < area.right();
         ++tile.second) {
      visit(tile);
    }
  }
}

Rectangle in_whole_words(const Rectangle& area) {
  return between(divide_down(area.x, kBits) * kBits, area.y,
                 divide_down(area.right() + kBits - 1, kBits) * kBits, area.bottom());
}

std::size_t count_of(std::int64_t length) { return static_cast<std::size_t>(length); }

/// The words of row `y` of `part`, in a grid that covers `whole`.
template <typename Grid>
auto words_in(Grid& grid, const Rectangle& whole, const Rectangle& part, std::int64_t y) {
  return grid.row(count_of(y - whole.y))
      .subspan(count_of((part.x - whole.x) / kBits), count_of(divide_up(part.width, kBits)));
}

template <typename From, typename To>
void copy_overlap(From& from, const Rectangle& from_area, To& to, const Rectangle& to_area) {
  const Rectangle shared = overlap_of(from_area, to_area);
  for (std::int64_t y = shared.y; !shared.empty() && y < shared.bottom(); ++y) {
    std::ranges::copy(words_in(from, from_area, shared, y),
                      words_in(to, to_area, shared, y).begin());
  }
}

/// The bounds of the live cells in `part` of a grid that covers `whole`.
template <typename Grid>
Rectangle live_bounds(Grid& grid, const Rectangle& whole, const Rectangle& part) {
  std::vector<Word> columns(count_of(divide_up(part.width, kBits)));
  Rectangle rows;
  for (std::int64_t y = part.y; y < part.bottom(); ++y) {
    Word any = 0;
    for (std::size_t index = 0; const Word word : words_in(grid, whole, part, y)) {
      columns[index++] |= word;
      any |= word;
    }
    rows = any != 0 ? around(rows, {0, y, 1, 1}) : rows;
  }
  Rectangle bounds;
  for (std::int64_t x = part.x; const Word word : columns) {
    if (word != 0) {
      bounds = around(bounds, between(x + std::countr_zero(word), rows.y,
                                      x + kBits - std::countl_zero(word), rows.bottom()));
    }
    x += kBits;
  }
  return bounds;
}

Patch blank_patch(const Rectangle& area) {
  const std::int64_t left = in_whole_words(area).x;
  return {left, area.y, BitGrid(count_of(area.right() - left), count_of(area.height))};
}

void check_words(std::size_t words) {
  if (words > kMostWords) {
    fail("The pattern spreads past the limit of {} MB.", kMostWords * sizeof(Word) >> 20U);
  }
}

struct Task {
  Rectangle tile;
  /// Where cells may live during the round, within the tile and its margin.
  Rectangle reach;
  std::vector<const Patch*> patches;
};

std::vector<Task> plan_round(std::span<const Patch> patches, std::int64_t steps) {
  std::map<TileKey, Task> by_tile;
  for (const Patch& patch : patches) {
    const Rectangle reach = widened(area_of(patch), steps, steps);
    for_each_tile(reach, [&](TileKey tile) {
      Task& task = by_tile[tile];
      task.tile = area_of(tile);
      task.reach =
          around(task.reach, in_whole_words(overlap_of(reach, widened(task.tile, steps, steps))));
      task.patches.push_back(&patch);
    });
  }
  std::vector<Task> tasks;
  tasks.reserve(by_tile.size());
  for (auto& [tile, task] : by_tile) {
    tasks.push_back(std::move(task));
  }
  return tasks;
}

Patch run_task(const Task& task, std::span<const automata::Kernel> kernels, std::uint64_t first,
               std::uint64_t end) {
  Board board(count_of(task.reach.width), count_of(task.reach.height), 1, 2, Edges::kDead);
  for (const Patch* patch : task.patches) {
    copy_overlap(patch->cells, area_of(*patch), board, task.reach);
  }
  board.run(kernels, first, end);
  Patch patch = blank_patch(live_bounds(board, task.reach, overlap_of(task.reach, task.tile)));
  copy_overlap(board, task.reach, patch.cells, area_of(patch));
  return patch;
}

}  // namespace

Plane::Plane(std::span<const LiveRun> runs) {
  const auto each_part = [&](const auto& visit) {
    for (const LiveRun& run : runs) {
      const Rectangle area{run.x, run.y, run.length, run.length > 0 ? 1 : 0};
      for_each_tile(area, [&](TileKey tile) {
        if (const Rectangle part = overlap_of(area, area_of(tile)); !part.empty()) {
          visit(tile, part);
        }
      });
    }
  };
  std::map<TileKey, std::pair<Rectangle, std::size_t>> tiles;
  each_part([&](TileKey tile, const Rectangle& part) {
    Rectangle& bounds = tiles[tile].first;
    bounds = around(bounds, part);
    check_words(tiles.size() * 64);
  });
  std::size_t words = 0;
  for (auto& [tile, entry] : tiles) {
    entry.second = patches_.size();
    patches_.push_back(blank_patch(entry.first));
    words += patches_.back().cells.words().size();
    check_words(words);
  }
  each_part([&](TileKey tile, const Rectangle& part) {
    Patch& patch = patches_[tiles[tile].second];
    patch.cells.set_run(count_of(part.x - patch.x), count_of(part.right() - patch.x),
                        count_of(part.y - patch.y));
  });
}

Plane::Plane(BitGrid cells, std::int64_t word, std::int64_t y) {
  if (cells.layers() > 1) {
    fail("A plane cannot hold a grid of {} layers.", cells.layers());
  }
  patches_.push_back({word * kBits, y, std::move(cells)});
}

void Plane::evolve(std::span<const CellRule> rules, std::uint64_t steps, const Control& control) {
  const std::vector<automata::Kernel> kernels = automata::kernels_for(rules);
  for (const CellRule& rule : rules) {
    if (rule.dimensions != 2 || (rule.birth & 1U) != 0) {
      fail("{} cannot run on a plane without bounds.", to_string(rule));
    }
  }
  for (std::uint64_t step = 0; step < steps && !patches_.empty() && !control.cancelled();
       step += automata::kRoundSteps) {
    control.report(static_cast<double>(step) / static_cast<double>(steps));
    const std::uint64_t end = std::min(steps, step + automata::kRoundSteps);
    const std::vector<Task> tasks = plan_round(patches_, static_cast<std::int64_t>(end - step));
    std::size_t words = 0;
    for (const Task& task : tasks) {
      words += count_of(task.reach.width / kBits * task.reach.height);
    }
    check_words(words);
    std::vector<Patch> next(tasks.size());
    run_each(tasks.size(),
             threads_worth(static_cast<double>(words * (end - step)) / 4, control.threads),
             [&](std::size_t index) { next[index] = run_task(tasks[index], kernels, step, end); });
    std::erase_if(next, [](const Patch& patch) { return patch.cells.cells() == 0; });
    patches_ = std::move(next);
  }
}

std::uint64_t Plane::population() const {
  std::uint64_t sum = 0;
  for (const Patch& patch : patches_) {
    sum += patch.cells.count();
  }
  return sum;
}

Rectangle Plane::bounds() const {
  Rectangle bounds;
  for (const Patch& patch : patches_) {
    bounds = around(bounds, live_bounds(patch.cells, area_of(patch), area_of(patch)));
  }
  return bounds;
}

void Plane::for_each_run(const std::function<void(const LiveRun&)>& visit) const {
  std::vector<const Patch*> waiting(patches_.size());
  std::ranges::transform(patches_, waiting.begin(), [](const Patch& patch) { return &patch; });
  std::ranges::sort(waiting, std::greater(), &Patch::y);
  // The patches that cross the row, from the west.
  std::vector<const Patch*> crossed;
  LiveRun whole{0, 0, 0};
  for (std::int64_t y = 0; !waiting.empty() || !crossed.empty(); ++y) {
    y = crossed.empty() ? waiting.back()->y : y;
    for (; !waiting.empty() && waiting.back()->y == y; waiting.pop_back()) {
      crossed.insert(std::ranges::upper_bound(crossed, waiting.back()->x, {}, &Patch::x),
                     waiting.back());
    }
    std::erase_if(crossed, [&](const Patch* patch) { return area_of(*patch).bottom() <= y; });
    for (const Patch* const patch : crossed) {
      patch->cells.for_each_run(
          true, count_of(y - patch->y), 0, [&](std::size_t first, std::size_t end) {
            const LiveRun part{y, patch->x + static_cast<std::int64_t>(first),
                               static_cast<std::int64_t>(end - first)};
            if (whole.y == y && whole.x + whole.length == part.x) {
              whole.length += part.length;
            } else if (const LiveRun before = std::exchange(whole, part); before.length > 0) {
              visit(before);
            }
          });
    }
  }
  if (whole.length > 0) {
    visit(whole);
  }
}

// A sum, so that it does not matter how the cells are cut into patches.
std::uint64_t Plane::hash() const {
  std::uint64_t sum = 0;
  for (const Patch& patch : patches_) {
    for (std::size_t y = 0; y < patch.cells.rows(); ++y) {
      std::uint64_t place = Random::mix(static_cast<std::uint64_t>(patch.y) + y) +
                            static_cast<std::uint64_t>(patch.x);
      for (const Word word : patch.cells.row(y)) {
        sum += word != 0 ? Random::mix(Random::mix(place) ^ word) : 0;
        place += kBits;
      }
    }
  }
  return sum;
}

BitGrid Plane::window(const Rectangle& area) const {
  if (area.empty()) {
    return {};
  }
  Patch aligned = blank_patch(area);
  for (const Patch& patch : patches_) {
    copy_overlap(patch.cells, area_of(patch), aligned.cells, area_of(aligned));
  }
  return aligned.cells.cropped(count_of(area.x - aligned.x), 0, count_of(area.width),
                               count_of(area.height));
}

}  // namespace holm
