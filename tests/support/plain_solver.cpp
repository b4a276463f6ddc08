#include "support/plain_solver.hpp"

#include <algorithm>
#include <random>

namespace holm::plain {
namespace {

std::vector<bool> support_of(const Rules& rules, const std::vector<bool>& domain, int side) {
  std::vector<bool> support(rules.tiles());
  for (Tile tile = 0; tile < rules.tiles(); ++tile) {
    if (domain[tile]) {
      for (const Tile other : rules.neighbours(tile, static_cast<std::uint32_t>(side))) {
        support[other] = true;
      }
    }
  }
  return support;
}

}  // namespace

bool propagate(const Grid& grid, const Rules& rules, Domains& domains, std::vector<Cell> changed) {
  for (std::size_t next = 0; next < changed.size(); ++next) {
    const Cell cell = changed[next];
    for (int side = 0; side < grid.sides(); ++side) {
      const Cell neighbour = grid.link(cell, side).cell;
      if (neighbour == kNoCell) {
        continue;
      }
      std::vector<bool> kept = support_of(rules, domains[cell], side);
      for (std::size_t tile = 0; tile < kept.size(); ++tile) {
        kept[tile] = kept[tile] && domains[neighbour][tile];
      }
      if (std::ranges::count(kept, true) == 0) {
        return false;
      }
      if (kept != domains[neighbour]) {
        domains[neighbour] = kept;
        changed.push_back(neighbour);
      }
    }
  }
  return true;
}

std::optional<std::vector<Tile>> solve(const Grid& grid, const Rules& rules, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Domains domains(grid.cells(), std::vector<bool>(rules.tiles(), true));
  std::vector<Tile> tiles;
  for (Cell cell = 0; cell < grid.cells(); ++cell) {
    std::vector<double> weights = rules.weights;
    for (Tile tile = 0; tile < rules.tiles(); ++tile) {
      weights[tile] *= domains[cell][tile] ? 1 : 0;
    }
    tiles.push_back(std::discrete_distribution<Tile>(weights.begin(), weights.end())(random));
    domains[cell].assign(rules.tiles(), false);
    domains[cell][tiles.back()] = true;
    if (!propagate(grid, rules, domains, {cell})) {
      return std::nullopt;
    }
  }
  return tiles;
}

}  // namespace holm::plain
