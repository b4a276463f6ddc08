// What steers the solve itself, so that patches have little left to do.

#include <cmath>

#include "design/mender.hpp"

namespace holm::design {
namespace {

/// For each tile, how many of its pattern's places show one of the entries.
std::vector<std::uint16_t> amounts_of(const Plan& plan, const Entries& entries) {
  std::vector<std::uint16_t> amounts(plan.model.rules.tiles() + 1);
  for (Tile tile = 0; tile < plan.model.rules.tiles(); ++tile) {
    amounts[tile] = static_cast<std::uint16_t>(std::ranges::count_if(
        plan.model.pattern(tile), [&](std::uint32_t entry) { return entries[entry]; }));
  }
  return amounts;
}

class WeightMap : public Constraint {
 public:
  WeightMap(const Plan& plan, const Design::Weight& weight)
      : plan_(&plan), weight_(&weight), amounts_(amounts_of(plan, weight.entries)) {}

  void weigh(Cell cell, std::span<const Tile> tiles, std::span<double> weights) override {
    const double factor =
        weight_->factors[weight_->factors.size() > 1 ? plan_->first_shown[cell] : 0];
    for (std::size_t index = 0; index < tiles.size(); ++index) {
      const double part = amounts_[tiles[index]] / static_cast<double>(plan_->area);
      weights[index] *= factor >= 1 ? 1 + (factor - 1) * part * part
                                    : factor / (factor + (1 - factor) * part * part + 1e-12) +
                                          (part == 0 ? 1e-12 : 0);
    }
  }

 private:
  const Plan* plan_;
  const Design::Weight* weight_;
  std::vector<std::uint16_t> amounts_;
};

/// Leans on the weights, the harder the further the cells decided so far are from the share.
class ShareControl : public Constraint {
 public:
  ShareControl(const Plan& plan, const Design::Share& share)
      : plan_(&plan),
        share_(&share),
        amounts_(amounts_of(plan, share.entries)),
        shown_(plan.problem.grid.cells(), kOpen),
        factors_(plan.area + 1) {}

  Cell check(const Domains& domains, std::span<const Cell> changed) override {
    for (const Cell cell : changed) {
      const Tile tile = solver::only_tile(domains[cell]);
      std::uint8_t shows = kOpen;
      if (tile < plan_->model.rules.tiles()) {
        shows = share_->entries[plan_->model.pattern(tile).front()] ? 1 : 0;
      }
      --totals_[std::exchange(shown_[cell], shows)];
      ++totals_[shows];
    }
    return kNoCell;
  }

  void weigh(Cell /*cell*/, std::span<const Tile> tiles, std::span<double> weights) override {
    const double owed = share_->share * static_cast<double>(totals_[0] + totals_[1]) -
                        static_cast<double>(totals_[1]);
    const double push =
        1 + std::min(
                std::abs(owed) / (16 + std::min(0.004 * static_cast<double>(shown_.size()), 100.0)),
                8.0);
    // A pattern's places share the push among them.
    double step = plan_->area > 1 ? push : push * push * push;
    for (std::size_t area = plan_->area; area > 8; area /= 2) {
      step = std::sqrt(step);
    }
    double factor = 1;
    for (double& each : factors_) {
      each = std::exchange(factor, owed > 0 ? factor * step : factor / step);
    }
    for (std::size_t index = 0; index < tiles.size(); ++index) {
      weights[index] *= factors_[amounts_[tiles[index]]];
    }
  }

 private:
  static constexpr std::uint8_t kOpen = 2;

  const Plan* plan_;
  const Design::Share* share_;
  std::vector<std::uint16_t> amounts_;
  std::vector<std::uint8_t> shown_;
  std::array<std::int64_t, 3> totals_{};
  std::vector<double> factors_;
};

}  // namespace

Constraints preferences_of(const Plan& plan, std::span<const Design::Weight> more) {
  Constraints constraints;
  for (const std::span<const Design::Weight> weights : {std::span(plan.design.weights), more}) {
    for (const Design::Weight& weight : weights) {
      constraints.push_back(std::make_unique<WeightMap>(plan, weight));
    }
  }
  for (const Design::Share& share : plan.design.shares) {
    constraints.push_back(std::make_unique<ShareControl>(plan, share));
  }
  return constraints;
}

Hints hints_for_shares(const Plan& plan, std::span<const double> excesses, double part,
                       float factor, Random& random) {
  constexpr Cell kCellsForEachArea = 1200;
  std::vector<bool> taken(plan.cells());
  Hints hints;
  for (std::size_t index = 0; index < excesses.size(); ++index) {
    if (std::abs(excesses[index]) <= kMissed) {
      continue;
    }
    const Design::Share& share = plan.design.shares[index];
    hints.weights.push_back({{excesses[index] > 0 ? 1 / factor : factor}, share.entries});
    if (part == 0) {
      continue;
    }
    Design::Limit& area = hints.limits.emplace_back(Design::Limit{share.name, {}, share.entries});
    if (excesses[index] > 0) {
      area.entries.flip();
    }
    const double wanted =
        part * plan.cells() * (excesses[index] > 0 ? 1 - share.share : share.share);
    std::vector<Cell> rim(1 + plan.cells() / kCellsForEachArea);
    std::ranges::generate(rim, [&] { return random.below(plan.cells()); });
    while (!rim.empty() && static_cast<double>(area.cells.size()) < wanted) {
      std::swap(rim[random.below(static_cast<std::uint32_t>(rim.size()))], rim.back());
      const Cell cell = rim.back();
      rim.pop_back();
      for (unsigned side = 0; side < plan.neighbours.sides() && !taken[cell]; ++side) {
        rim.push_back(plan.neighbours.of(cell, side));
      }
      if (!taken[cell]) {
        area.cells.push_back(cell);
      }
      taken[cell] = true;
    }
  }
  return hints;
}

}  // namespace holm::design
