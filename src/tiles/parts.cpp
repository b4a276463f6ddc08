// A large map grows from its north-west corner, as a small one does, so no hole is ever enclosed.
// A part follows its neighbours to the west and north-east. Parts that this leaves in no order are
// a whole part apart, so they can be solved at once.

#include "tiles/parts.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "holm/random.hpp"
#include "tiles/slab.hpp"

namespace holm {
namespace {

constexpr Cell kLeastCells = Cell{1} << 20U;
/// With fewer parts along a side, hardly any two could be solved at once.
constexpr int kLeastAcross = 4;
/// A part is solved this far into later ones, so that the edge which they meet can be continued.
constexpr int kMargin = 8;

/// Each reaches further back into finished parts, and may work harder.
struct Attempt {
  int eighths_back;
  std::uint64_t revisions_a_cell;
};
constexpr std::array<Attempt, 4> kAttempts{{{0, 100}, {1, 150}, {3, 200}, {5, 300}}};

bool is_cube(const Grid& grid) { return grid.sides() == 6; }

int part_side(const Grid& grid) { return is_cube(grid) ? 64 : 128; }

Plot ground_of(const Grid& grid) {
  return {0, 0, grid.size().width, is_cube(grid) ? grid.size().depth : grid.size().height};
}

bool is_open_box(const Grid& grid) {
  const Size size = grid.size();
  const Grid box = is_cube(grid) ? Grid::cube(size) : Grid::square(size.width, size.height);
  const auto fields = [](Hop hop) { return std::pair(hop.offset, hop.direction); };
  return grid.is_box() && box.cells() == grid.cells() &&
         std::ranges::equal(box.joints(), grid.joints()) &&
         std::ranges::equal(box.hops(), grid.hops(), {}, fields, fields);
}

class Parts {
 public:
  Parts(const Problem& problem, const SolverParams& params, std::uint64_t seed)
      : problem_(&problem),
        params_(params),
        seed_(seed),
        side_(part_side(problem.grid)),
        map_(ground_of(problem.grid), is_cube(problem.grid) ? problem.grid.size().height : 1),
        columns_(static_cast<std::size_t>(map_.plot().width() / side_)),
        rows_(static_cast<std::size_t>(map_.plot().depth() / side_)),
        habits_(columns_ * rows_) {
    for (std::size_t pin = 0; pin < problem.pins.size(); ++pin) {
      for (const Cell cell : problem.pins[pin].cells) {
        pinned_.emplace_back(cell, pin);
      }
    }
    std::ranges::sort(pinned_);
  }

  std::optional<PartsSolution> solve(const Control& control) && {
    const std::vector<std::size_t> order = in_order();
    std::vector<std::promise<bool>> promises(order.size());
    for (std::promise<bool>& promise : promises) {
      solved_.push_back(promise.get_future().share());
    }
    PartsSolution all;
    // Tasks start in order, so each waits only for tasks that are under way.
    run_in_order(order.size(), control.threads, [&](std::uint64_t turn) -> Sequel {
      const std::size_t part = order[turn];
      std::promise<bool> promise = std::move(promises[part]);
      PartsSolution work;
      work.parts = await_earlier(part) && !control.cancelled() && solve_part(part, work) ? 1 : 0;
      promise.set_value(work.parts == 1);
      return [&, work] {
        solver::add(all.stats, work.stats);
        all.retries += work.retries;
        all.parts += work.parts;
        control.report(static_cast<double>(all.parts) / static_cast<double>(order.size()));
      };
    });
    all.tiles = std::move(map_).release();
    return all.parts == order.size() ? std::optional(std::move(all)) : std::nullopt;
  }

 private:
  [[nodiscard]] std::vector<std::size_t> in_order() const {
    std::vector<std::size_t> order(columns_ * rows_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t part) {
      return std::pair(part % columns_ + 2 * (part / columns_), part);
    });
    return order;
  }

  /// False if one of them has failed.
  [[nodiscard]] bool await_earlier(std::size_t part) const {
    const std::size_t column = part % columns_;
    const std::size_t step_east = column + 1 < columns_ ? 1 : 0;
    return (column == 0 || solved_[part - 1].get()) &&
           (part < columns_ || solved_[part - columns_ + step_east].get());
  }

  [[nodiscard]] Plot plot_of(std::size_t part, int back) const {
    const Plot& all = map_.plot();
    const auto edge = [](std::size_t index, std::size_t count, std::int64_t length) {
      return length * static_cast<std::int64_t>(index) / static_cast<std::int64_t>(count);
    };
    const std::size_t column = part % columns_;
    const std::size_t row = part / columns_;
    return all.within({edge(column, columns_, all.east) - back, edge(row, rows_, all.south) - back,
                       edge(column + 1, columns_, all.east) + kMargin,
                       edge(row + 1, rows_, all.south) + kMargin});
  }

  [[nodiscard]] Problem problem_of(const Slab& slab) const {
    Problem local{slab.grid(is_cube(problem_->grid)), problem_->rules, {}, problem_->reserved};
    std::vector<std::vector<Cell>> cells(problem_->pins.size());
    const Plot& plot = slab.plot();
    for (std::int64_t z = plot.north; z < plot.south; ++z) {
      for (int layer = 0; layer < slab.layers(); ++layer) {
        const Cell first = map_.cell_at(plot.west, layer, z);
        const Cell end = map_.cell_at(plot.east, layer, z);
        for (auto at = std::ranges::lower_bound(pinned_, std::pair(first, std::size_t{0}));
             at != pinned_.end() && at->first < end; ++at) {
          cells[at->second].push_back(slab.cell_at(plot.west, layer, z) + at->first - first);
        }
      }
    }
    for (std::size_t pin = 0; pin < cells.size(); ++pin) {
      if (!cells[pin].empty()) {
        local.pins.push_back({std::move(cells[pin]), problem_->pins[pin].tiles});
      }
    }
    return local;
  }

  bool solve_part(std::size_t part, PartsSolution& work) {
    Random random(seed_, part);
    SolverParams params = params_;
    solver::Work effort;
    if (part > 0) {
      effort.habits = habits_[part - (part % columns_ > 0 ? 1 : columns_)];
    }
    for (const Attempt attempt : kAttempts) {
      if (failed_) {
        return false;
      }
      const Plot inner = plot_of(part, attempt.eighths_back * side_ / 8);
      Slab slab = map_.part(inner.grown(1).within(map_.plot()));
      params.budget = attempt.revisions_a_cell * slab.tiles().size();
      if (slab.solve(inner, problem_of(slab), params, random.next(), effort)) {
        work.stats = effort.stats;
        habits_[part] = effort.habits;
        map_.paste(slab);
        return true;
      }
      ++work.retries;
    }
    failed_ = true;
    return false;
  }

  const Problem* problem_;
  SolverParams params_;
  std::uint64_t seed_;
  int side_;
  /// The cells that have tiles always fit each other.
  Slab map_;
  std::size_t columns_;
  std::size_t rows_;
  /// What each part hands on to the next in its row, and from the first column to the one below.
  std::vector<solver::Habits> habits_;
  /// Each pinned cell and the index of its pin, in order.
  std::vector<std::pair<Cell, std::size_t>> pinned_;
  std::vector<std::shared_future<bool>> solved_;
  /// Spares the other parts their work, which is all lost then.
  std::atomic<bool> failed_ = false;
};

}  // namespace

std::optional<PartsSolution> solve_in_parts(const Problem& problem, const SolverParams& params,
                                            std::uint64_t seed, const Control& control) {
  const Grid& grid = problem.grid;
  const Plot ground = ground_of(grid);
  if (grid.cells() < kLeastCells || params.budget != 0 || !is_open_box(grid) ||
      std::min(ground.width(), ground.depth()) < kLeastAcross * part_side(grid)) {
    return std::nullopt;
  }
  check_problem(problem, params);
  return Parts(problem, params, seed).solve(control);
}

}  // namespace holm
