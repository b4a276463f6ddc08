#include "kit/balance.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "holm/solver.hpp"

namespace holm::kit {
namespace {

/// For each tile, how many of its sides have the commonest socket that some tile has on all four.
std::vector<int> count_plain_sides(const Kit& kit, const TileModel& model) {
  const auto is_ground = [&](Tile tile) {
    const auto sides = std::span(kit.tiles[tile].sockets).first(4);
    return std::ranges::count(sides, sides[0]) == 4 &&
           !std::ranges::binary_search(model.left_out, tile);
  };
  std::map<std::uint32_t, std::size_t> uses;
  for (const Kit::Part& part : kit.tiles) {
    ++uses[part.sockets[0]];
  }
  std::pair<std::size_t, std::uint32_t> commonest;
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    const std::uint32_t socket = kit.tiles[tile].sockets[0];
    commonest = is_ground(tile) ? std::max(commonest, {uses[socket], socket}) : commonest;
  }
  std::vector<int> counts;
  counts.reserve(kit.tiles.size());
  for (const Kit::Part& part : kit.tiles) {
    const auto is_plain = [&](std::uint32_t socket) { return socket == commonest.second; };
    counts.push_back(
        static_cast<int>(std::count_if(part.sockets.begin(), part.sockets.begin() + 4, is_plain)));
  }
  return counts;
}

double ground_share(const std::vector<int>& plain_sides, const TileModel& model) {
  constexpr std::uint64_t kTrials = 8;
  const Problem problem{Grid::square(16, 16), CompiledRules(model.rules), {}, model.left_out};
  double covered = 0;
  for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
    Solver solver(problem, {.budget = 20'000}, seed);
    if (solver.run() == Status::kSolved) {
      covered += static_cast<double>(
          std::ranges::count_if(solver.tiles(), [&](Tile tile) { return plain_sides[tile] == 4; }));
    }
  }
  return covered / kTrials / problem.grid.cells();
}

}  // namespace

void balance_ground(const Kit& kit, TileModel& model) {
  constexpr double kWanted = 0.45;
  const std::vector<int> plain_sides = count_plain_sides(kit, model);
  const std::vector<double> even = model.rules.weights;
  // An end of a road gains no more than a bend does, or every road would be a stub.
  const auto apply = [&](double factor) {
    const std::array by_sides{1.0, factor, factor * factor * factor, factor * factor,
                              factor * factor * factor * factor};
    for (Tile tile = 0; tile < even.size(); ++tile) {
      model.rules.weights[tile] =
          even[tile] * by_sides[static_cast<std::size_t>(plain_sides[tile])];
    }
  };
  // A binary search on the logarithm of the factor, which ends between 1 and 16.
  double factor = 1;
  double step = 4;
  for (int round = 0; round < 6; ++round) {
    apply(factor * step);
    factor *= ground_share(plain_sides, model) <= kWanted ? step : 1;
    step = std::sqrt(step);
  }
  apply(factor);
}

}  // namespace holm::kit
