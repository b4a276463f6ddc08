// Steps on a grid with edges.

#include <algorithm>

#include "automata/board.hpp"
#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"

namespace holm {
namespace {

using automata::Board;
using automata::Kernel;
using automata::kRoundSteps;

/// A board of this many cells, and its next step, fit the second cache.
constexpr std::size_t kCachedCells = std::size_t{5} << 19U;

struct Run {
  std::vector<Kernel> kernels;
  int dimensions;
  Edges edges;
  std::uint64_t steps;
  const Control* control;

  /// Calls `round(first, end)` until all steps are taken.
  template <typename Round>
  void in_rounds(std::uint64_t length, const Round& round) const {
    for (std::uint64_t step = 0; step < steps && !control->cancelled(); step += length) {
      control->report(static_cast<double>(step) / static_cast<double>(steps));
      round(step, std::min(steps, step + length));
    }
  }
};

void evolve_whole(BitGrid& cells, const Run& run) {
  Board board(cells.width(), cells.rows(), cells.layers(), run.dimensions, run.edges);
  const auto each_row = [&](const auto& copy) {
    for (std::size_t layer = 0; layer < cells.layers(); ++layer) {
      for (std::size_t y = 0; y < cells.rows(); ++y) {
        copy(cells.row(y, layer), board.row(y, layer));
      }
    }
  };
  each_row([](auto outer, auto inner) { std::ranges::copy(outer, inner.begin()); });
  run.in_rounds(1 + 64 * kCachedCells / cells.cells(), [&](std::uint64_t first, std::uint64_t end) {
    board.run(run.kernels, first, end);
  });
  each_row([](auto outer, auto inner) { std::ranges::copy(inner, outer.begin()); });
}

/// What goes wrong at a band's cut edges cannot cross its margins within a round.
void evolve_bands(BitGrid& cells, const Run& run, std::size_t band_rows) {
  const std::size_t rows = cells.rows();
  const bool wraps = run.edges == Edges::kWrap;
  BitGrid next(cells.width(), rows);
  run.in_rounds(kRoundSteps, [&](std::uint64_t first, std::uint64_t end) {
    const auto margin = static_cast<std::size_t>(end - first);
    run_each(divide_up(rows, band_rows), run.control->threads, [&](std::size_t band) {
      const std::size_t top = band * band_rows;
      const std::size_t own = std::min(band_rows, rows - top);
      const std::size_t above = wraps ? margin : std::min(margin, top);
      const std::size_t all = above + own + (wraps ? margin : std::min(margin, rows - top - own));
      Board board(cells.width(), all, 1, run.dimensions, run.edges);
      for (std::size_t y = 0; y < all; ++y) {
        std::ranges::copy(cells.row((rows + top + y - above) % rows), board.row(y).begin());
      }
      board.run(run.kernels, first, end);
      for (std::size_t y = 0; y < own; ++y) {
        std::ranges::copy(board.row(above + y), next.row(top + y).begin());
      }
    });
    std::swap(cells, next);
  });
}

}  // namespace

void evolve(BitGrid& cells, std::span<const CellRule> rules, Edges edges, std::uint64_t steps,
            const Control& control) {
  const Run run{automata::kernels_for(rules), rules.front().dimensions, edges, steps, &control};
  if (run.dimensions < 3 && cells.layers() > 1) {
    fail("{} is not a rule for cubes, but the grid has {} layers.", to_string(rules.front()),
         cells.layers());
  }
  if (cells.cells() == 0) {
    return;
  }
  const std::size_t band_rows =
      std::max(8 * kRoundSteps, kCachedCells / cells.width() -
                                    std::min(kCachedCells / cells.width(), 2 * kRoundSteps));
  if (run.dimensions == 2 && cells.rows() > band_rows) {
    evolve_bands(cells, run, divide_up(cells.rows(), divide_up(cells.rows(), band_rows)));
  } else {
    evolve_whole(cells, run);
  }
}

}  // namespace holm
