#include "kit/balance.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "holm/solver.hpp"
#include "tileset/sides.hpp"
#include "tileset/tiling.hpp"

namespace holm::kit {
namespace {

/// For each tile, how many of its sides differ from the commonest socket that some tile has on all.
std::vector<std::size_t> count_other_sides(const Kit& kit, const TileModel& model) {
  const std::span<const Side> sides = sides_of(model);
  const auto others = [&](Tile tile, std::uint32_t plain) {
    return static_cast<std::size_t>(std::ranges::count_if(sides, [&](Side side) {
      const std::uint32_t socket = kit.tiles[tile].sockets[index_of(side)];
      return socket != plain && socket != Kit::kNoSide;
    }));
  };
  std::map<std::uint32_t, std::size_t> uses;
  for (const Kit::Part& part : kit.tiles) {
    ++uses[part.sockets[index_of(sides[0])]];
  }
  std::pair<std::size_t, std::uint32_t> commonest;
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    const std::uint32_t socket = kit.tiles[tile].sockets[index_of(sides[0])];
    if (others(tile, socket) == 0 && !std::ranges::binary_search(model.left_out, tile)) {
      commonest = std::max(commonest, {uses[socket], socket});
    }
  }
  std::vector<std::size_t> counts(kit.tiles.size());
  std::ranges::generate(counts,
                        [&, tile = Tile{0}]() mutable { return others(tile++, commonest.second); });
  return counts;
}

/// Trial maps, on a flat grid of the tiles' own shape.
class Trials {
 public:
  explicit Trials(const TileModel& model)
      : laid_(laid_on_surface(model, {})),
        tiles_(model.patterns),
        grid_(Grid::square(kWidth, kWidth)) {
    if (const Tiling* const tiling = laid_.legend->tiling.get()) {
      tiles_ = tiling->drawn_tiles;
      grid_ = surface_for(*tiling, kWidth, kWidth, {}).grid(0, false, tiling->joints);
    }
  }

  double ground_share(const std::vector<double>& weights,
                      const std::vector<std::size_t>& other_sides) {
    constexpr std::uint64_t kTrials = 8;
    std::ranges::transform(tiles_, laid_.rules.weights.begin(),
                           [&](Tile tile) { return weights[tile]; });
    const Problem problem{grid_, CompiledRules(laid_.rules), {}, laid_.left_out};
    double covered = 0;
    for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
      Solver solver(problem, {.budget = 20'000}, seed);
      if (solver.run() == Status::kSolved) {
        covered += static_cast<double>(std::ranges::count_if(
            solver.tiles(), [&](Tile tile) { return other_sides[tiles_[tile]] == 0; }));
      }
    }
    return covered / kTrials / grid_.cells();
  }

 private:
  static constexpr int kWidth = 16;

  TileModel laid_;
  std::vector<Tile> tiles_;
  Grid grid_;
};

}  // namespace

void balance_ground(const Kit& kit, TileModel& model) {
  constexpr double kWanted = 0.45;
  const std::vector<std::size_t> other_sides = count_other_sides(kit, model);
  Trials trials(model);
  const std::vector<double> even = model.rules.weights;
  // An end of a road gains no more than a bend does, or every road would be a stub.
  const auto apply = [&](double factor) {
    const std::array by_sides{factor * factor * factor * factor, factor * factor,
                              factor * factor * factor, factor, 1.0};
    for (Tile tile = 0; tile < even.size(); ++tile) {
      model.rules.weights[tile] =
          even[tile] * by_sides[std::min(other_sides[tile], by_sides.size() - 1)];
    }
  };
  // A binary search on the logarithm of the factor, which ends between 1 and 16.
  double factor = 1;
  double step = 4;
  for (int round = 0; round < 6; ++round) {
    apply(factor * step);
    factor *= trials.ground_share(model.rules.weights, other_sides) <= kWanted ? step : 1;
    step = std::sqrt(step);
  }
  apply(factor);
}

}  // namespace holm::kit
