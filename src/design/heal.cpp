// The cells that break a rule are opened. Each group of them is then solved again, several times
// and within the least radius that works, and the try that changes least is kept.

#include "base/interner.hpp"
#include "design/mender.hpp"

namespace holm::design {
namespace {

using solver::kNoTile;

class Healer {
 public:
  Healer(const Plan& plan, std::uint64_t seed)
      : plan_(&plan),
        grid_(&plan.problem.grid),
        box_(box_of(plan.map)),
        seed_(seed),
        tiles_(grid_->cells()) {
    for (Cell source = 0; source < grid_->cells(); ++source) {
      for (std::size_t place = 0; place < plan.area; ++place) {
        wanted_.push_back(wanted_at(source, place));
      }
    }
    recognise();
  }

  std::optional<std::vector<Tile>> heal(const Control& control) {
    solver::Patcher patcher(plan_->problem, tiles_, seed_);
    std::vector<Cell> left;
    for (Cell cell = 0; cell < grid_->cells() && !control.cancelled(); ++cell) {
      if (tiles_[cell] == kNoTile || patcher.tile(cell) != tiles_[cell]) {
        const std::vector<Cell> group = group_at(cell, patcher);
        if (!patch(group, patcher)) {
          left.insert(left.end(), group.begin(), group.end());
        }
      }
    }
    return left.empty() ? tiles_ : solve_around(left, control);
  }

 private:
  /// What the map to heal has under a place of a source's pattern.
  [[nodiscard]] std::uint32_t wanted_at(Cell source, std::size_t place) const {
    Cell cell = plan_->first_shown[source];
    for (int side = 0; place > 0; side += 2, place /= plan_->model.n) {
      for (std::size_t step = 0; step < place % plan_->model.n; ++step) {
        cell = box_.link(cell, side).cell;
        if (cell == kNoCell) {
          return Draft::kFree;
        }
      }
    }
    return plan_->counts(cell) ? plan_->design.healed[cell] : Draft::kFree;
  }

  [[nodiscard]] std::span<const std::uint32_t> wanted(Cell source) const {
    return std::span(wanted_).subspan(source * plan_->area, plan_->area);
  }

  /// Finds the tile of each source, unless it has none or cannot lie beside a neighbour's.
  void recognise() {
    const Rules& rules = plan_->model.rules;
    Interner known;
    std::vector<Tile> with_pattern;
    for (Tile tile = 0; tile < rules.tiles(); ++tile) {
      with_pattern.resize(
          std::max<std::size_t>(with_pattern.size(), known.add(plan_->model.pattern(tile)) + 1),
          tile);
    }
    for (Cell source = 0; source < grid_->cells(); ++source) {
      const std::uint32_t id = known.add(wanted(source));
      tiles_[source] = id < with_pattern.size() ? with_pattern[id] : kNoTile;
    }
    const std::vector<Tile> found = tiles_;
    for (Cell source = 0; source < grid_->cells(); ++source) {
      for (int side = 0; side < grid_->sides() && found[source] != kNoTile; ++side) {
        const Cell next = grid_->link(source, side).cell;
        if (next != kNoCell && found[next] != kNoTile &&
            !std::ranges::binary_search(
                rules.neighbours(found[source], grid_->hop(source, side).direction), found[next])) {
          tiles_[source] = kNoTile;
        }
      }
    }
  }

  /// The places of a source's pattern that a tile would change.
  [[nodiscard]] std::size_t changes(Cell source, Tile tile) const {
    std::size_t count = 0;
    for (std::size_t place = 0; tile < plan_->model.rules.tiles() && place < plan_->area; ++place) {
      count += plan_->model.pattern(tile)[place] != wanted(source)[place] ? 1U : 0U;
    }
    return count;
  }

  /// The open cells that are joined to one. From here on they count as seen.
  std::vector<Cell> group_at(Cell first, const solver::Patcher& patcher) {
    seen_.resize(grid_->cells());
    std::vector<Cell> group;
    const auto add = [&](Cell cell) {
      if (cell != kNoCell && !seen_[cell] &&
          (tiles_[cell] == kNoTile || patcher.tile(cell) != tiles_[cell])) {
        seen_[cell] = true;
        group.push_back(cell);
      }
    };
    add(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t index = 0; index < group.size(); ++index) {
      for (int side = 0; side < grid_->sides(); ++side) {
        add(grid_->link(group[index], side).cell);
      }
    }
    return group;
  }

  /// The changes that one try makes, if it succeeds. Its key picks its order and its choices.
  std::optional<std::size_t> try_patch(std::vector<Cell> group, std::size_t radius,
                                       std::uint64_t key, solver::Patcher& patcher) const {
    Random& random = patcher.random();
    random = Random(seed_, key);
    for (std::uint32_t index = 1; index < group.size(); ++index) {
      std::swap(group[index], group[random.below(index + 1)]);
    }
    const auto nearest = [&](Cell source, solver::ConstDomain domain) {
      std::pair<std::size_t, Tile> best{SIZE_MAX, kNoTile};
      solver::for_each_tile(domain, [&](Tile tile) {
        best = std::min(best, {changes(source, tile) << 16U | random.below(65536), tile});
      });
      return best.first >> 16U < plan_->area ? best.second : kNoTile;
    };
    if (!patcher.solve(group, radius, {}, nearest)) {
      return std::nullopt;
    }
    std::size_t count = 0;
    for (const Cell source : patcher.cells()) {
      count += changes(source, patcher.tile(source));
    }
    return count;
  }

  bool patch(const std::vector<Cell>& group, solver::Patcher& patcher) {
    constexpr std::uint64_t kTries = 16;
    constexpr std::size_t kLargest = 2000;
    for (std::size_t radius = 0; radius <= 8 && !group.empty() && group.size() <= kLargest;
         radius += 1 + radius / 3) {
      std::optional<std::pair<std::size_t, std::uint64_t>> best;
      for (std::uint64_t key = radius * kTries; key < (radius + 1) * kTries; ++key) {
        if (const std::optional<std::size_t> count = try_patch(group, radius, key, patcher)) {
          best = std::min(best.value_or(std::pair(*count, key)), std::pair(*count, key));
          patcher.take_back();
        }
      }
      if (best) {
        try_patch(group, radius, best->second, patcher);
        for (const Cell source : patcher.cells()) {
          tiles_[source] = patcher.tile(source);
        }
        return true;
      }
    }
    return group.empty();
  }

  /// What patches could not mend goes to the whole solver, with ever more room around it.
  std::optional<std::vector<Tile>> solve_around(std::vector<Cell> open, const Control& control) {
    std::vector<bool> is_open(grid_->cells());
    std::ranges::for_each(open, [&](Cell cell) { is_open[cell] = true; });
    for (std::size_t rings = 1, done = 0; !control.cancelled(); rings *= 2) {
      Problem problem = plan_->problem;
      const std::size_t first = problem.pins.size();
      for (Tile tile = 0; tile <= plan_->model.rules.tiles() - (plan_->design.cut.empty() ? 1 : 0);
           ++tile) {
        problem.pins.push_back({{}, {tile}});
      }
      for (Cell cell = 0; cell < grid_->cells(); ++cell) {
        if (!is_open[cell] && tiles_[cell] != kNoTile) {
          problem.pins[first + tiles_[cell]].cells.push_back(cell);
        }
      }
      SolverParams params = plan_->params.solver;
      params.budget = done == open.size() ? params.budget : 100'000 + 200 * open.size();
      if (Solver solver(problem, params, seed_); solver.run(control) == Status::kSolved) {
        return solver.tiles();
      }
      if (done == open.size()) {
        break;
      }
      done = widen(open, is_open, done, rings);
    }
    return std::nullopt;
  }

  /// Opens more rings of cells around those from `done` on, and returns where the last ring starts.
  std::size_t widen(std::vector<Cell>& open, std::vector<bool>& is_open, std::size_t done,
                    std::size_t rings) const {
    for (; rings > 0; --rings) {
      for (const std::size_t end = open.size(); done < end; ++done) {
        for (int side = 0; side < grid_->sides(); ++side) {
          if (const Cell next = grid_->link(open[done], side).cell;
              next != kNoCell && !is_open[next]) {
            is_open[next] = true;
            open.push_back(next);
          }
        }
      }
    }
    return done;
  }

  const Plan* plan_;
  const Grid* grid_;
  Grid box_;
  std::uint64_t seed_;
  std::vector<std::uint32_t> wanted_;
  std::vector<Tile> tiles_;
  std::vector<bool> seen_;
};

}  // namespace

std::optional<std::vector<Tile>> healed_tiles(const Plan& plan, std::uint64_t seed,
                                              const Control& control) {
  return Healer(plan, seed).heal(control);
}

}  // namespace holm::design
