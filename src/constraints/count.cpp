#include <algorithm>

#include <array>

#include "base/fail.hpp"
#include "holm/constraints.hpp"
#include "solver/domain.hpp"

namespace holm {
namespace {

class Count : public Constraint {
 public:
  Count(Cell cells, std::span<const Tile> tiles, Cell least, Cell most)
      : tiles_(tiles.begin(), tiles.end()), least_(least), most_(most), states_(cells, kCannot) {}

  Cell check(const Domains& domains, std::span<const Cell> changed) override {
    if (counted_.empty()) {
      counted_.resize(domains[0].size());
      std::ranges::for_each(tiles_, [&](Tile tile) { solver::add_tile(counted_, tile); });
    }
    for (const Cell cell : changed) {
      State state = solver::overlap(domains[cell], counted_) ? kMay : kCannot;
      state = solver::is_subset(domains[cell], counted_) ? kMust : state;
      if (state != states_[cell]) {
        --totals_[states_[cell]];
        ++totals_[state];
        states_[cell] = state;
        latest_ = cell;
      }
    }
    return totals_[kMust] > most_ || totals_[kMust] + totals_[kMay] < least_ ? latest_ : kNoCell;
  }

  /// Spreads what is still needed, or still allowed, over the cells that may yet have it.
  void weigh(Cell cell, std::span<const Tile> tiles, std::span<double> weights) override {
    if (states_[cell] != kMay) {
      return;
    }
    const auto is_counted = [&](Tile tile) {
      return (counted_[tile / solver::kWordBits] & solver::bit_of(tile)) != 0;
    };
    std::array<double, 2> sums{};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      sums[is_counted(tiles[i]) ? 1 : 0] += weights[i];
    }
    if (sums[0] <= 0 || sums[1] <= 0) {
      return;
    }
    const auto share_for = [&](Cell total) {
      return (1.0 * total - totals_[kMust]) / totals_[kMay];
    };
    const double share =
        std::clamp(sums[1] / (sums[0] + sums[1]), share_for(least_), share_for(most_));
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      weights[i] *= is_counted(tiles[i]) ? share / sums[1] : (1 - share) / sums[0];
    }
  }

 private:
  enum State : std::uint8_t { kCannot, kMay, kMust };

  std::vector<Tile> tiles_;
  std::vector<solver::Word> counted_;
  Cell least_;
  Cell most_;
  std::vector<State> states_;
  std::array<Cell, 3> totals_{static_cast<Cell>(states_.size()), 0, 0};
  Cell latest_ = 0;
};

}  // namespace

std::unique_ptr<Constraint> count_between(const Grid& grid, std::span<const Tile> tiles, Cell least,
                                          Cell most) {
  if (least > most) {
    fail("A count cannot be at least {} and at most {}.", least, most);
  }
  return std::make_unique<Count>(grid.cells(), tiles, least, most);
}

}  // namespace holm
