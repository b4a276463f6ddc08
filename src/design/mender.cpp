#include "design/mender.hpp"

namespace holm::design {

Mender::Mender(const Plan& plan, std::vector<Tile> tiles, std::uint64_t seed,
               const Control& control)
    : plan_(&plan),
      control_(&control),
      patcher_(plan.problem, tiles, seed),
      tiles_(std::move(tiles)),
      shown_(plan.cells()) {
  for (Cell cell = 0; cell < plan.cells(); ++cell) {
    shown_[cell] = plan.shown(tiles_[plan.sources[cell]], cell);
  }
}

Mender::Set Mender::add_set(Entries entries) {
  sets_.emplace_back(*plan_, std::move(entries));
  return sets_.size() - 1;
}

// A cell of the map can change only with every pattern that lies over it.
void Mender::add_covering(Cell source) {
  const auto sides = static_cast<std::size_t>(plan_->problem.grid.sides());
  const std::size_t first = seeds_.size();
  seeds_.push_back(source);
  for (std::size_t side = 1; side < sides && plan_->area > 1; side += 2) {
    const std::size_t line = seeds_.size() - first;
    for (std::size_t index = first; index < first + line * (plan_->model.n - 1); ++index) {
      seeds_.push_back(patcher_.neighbour(seeds_[index], side));
    }
  }
}

bool Mender::attempt(std::span<const Need> needs, std::size_t radius, bool afresh,
                     const std::function<bool(const Patch&)>& accept) {
  seeds_.clear();
  needs_.clear();
  for (const Need need : needs) {
    add_covering(plan_->sources[need.cell]);
    needs_.push_back({plan_->sources[need.cell], tiles_for(need)});
  }
  const auto as_before = [this](Cell cell, solver::ConstDomain domain) {
    const Tile tile = tiles_[cell];
    return (domain[tile / solver::kWordBits] & solver::bit_of(tile)) != 0 ? tile : solver::kNoTile;
  };
  if (!patcher_.solve(seeds_, radius, needs_, afresh ? solver::Patcher::Favourite() : as_before)) {
    return false;
  }
  patch_.cells.clear();
  patch_.before.clear();
  for (const Cell source : patcher_.cells()) {
    const Tile tile = patcher_.tile(source);
    for (Cell cell = plan_->first_shown[source]; cell != kNoCell; cell = plan_->next_shown[cell]) {
      patch_.cells.push_back(cell);
      patch_.before.push_back(std::exchange(shown_[cell], plan_->shown(tile, cell)));
    }
  }
  if (!accept(patch_) ||
      !std::ranges::all_of(guards_, [&](const auto& goal) { return goal->allows(patch_); })) {
    for (std::size_t index = 0; index < patch_.cells.size(); ++index) {
      shown_[patch_.cells[index]] = patch_.before[index];
    }
    patcher_.take_back();
    return false;
  }
  for (const Cell source : patcher_.cells()) {
    tiles_[source] = patcher_.tile(source);
  }
  for (const auto& goal : guards_) {
    goal->keep(patch_);
  }
  return true;
}

}  // namespace holm::design
