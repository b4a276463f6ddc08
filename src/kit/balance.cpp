#include "kit/balance.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "holm/solver.hpp"
#include "tileset/sides.hpp"
#include "tileset/tiling.hpp"

namespace holm::kit {
namespace {

/// The sockets of a tile's own sides, in order around it.
std::vector<std::uint32_t> rim_of(const Kit& kit, const TileModel& model, Tile tile) {
  const TileShape shape = shape_of(*model.legend, tile);
  std::vector<std::uint32_t> rim(shape.corners);
  std::ranges::generate(rim, [&, side = std::size_t{0}]() mutable {
    return kit.tiles[tile].sockets[index_of(shape.side(side++))];
  });
  return rim;
}

/// The commonest socket that some tile has all around, and any other such that a shore parts from
/// it, in that order. A crossroads has one all around too, but roads lie right beside the ground.
std::vector<std::uint32_t> find_grounds(const Kit& kit, const TileModel& model) {
  std::map<std::uint32_t, std::size_t> uses;
  std::set<std::uint32_t> grounds;
  std::set<std::pair<std::uint32_t, std::uint32_t>> beside;
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    const std::vector<std::uint32_t> rim = rim_of(kit, model, tile);
    ++uses[rim.front()];
    if (std::ranges::count(rim, rim.front()) == std::ssize(rim) &&
        !std::ranges::binary_search(model.left_out, tile)) {
      grounds.insert(rim.front());
    }
    for (std::size_t side = 0; side < rim.size(); ++side) {
      beside.insert(std::minmax(rim[side], rim[(side + 1) % rim.size()]));
    }
  }
  std::pair<std::size_t, std::uint32_t> commonest;
  std::ranges::for_each(grounds, [&](std::uint32_t socket) {
    commonest = std::max(commonest, {uses[socket], socket});
  });
  const std::uint32_t main = commonest.second;
  std::vector<std::uint32_t> found{main};
  std::ranges::copy_if(grounds, std::back_inserter(found), [&](std::uint32_t socket) {
    return socket != main && !beside.contains(std::minmax(socket, main));
  });
  return found;
}

/// For each tile, how many of its sides are not plain ground.
std::vector<std::size_t> count_other_sides(const Kit& kit, const TileModel& model,
                                           std::span<const std::uint32_t> grounds) {
  std::vector<std::size_t> counts(kit.tiles.size());
  for (Tile tile = 0; tile < counts.size(); ++tile) {
    counts[tile] = static_cast<std::size_t>(std::ranges::count_if(
        rim_of(kit, model, tile),
        [&](std::uint32_t socket) { return std::ranges::count(grounds, socket) == 0; }));
  }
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
  const std::vector<std::uint32_t> grounds = find_grounds(kit, model);
  const std::vector<std::size_t> other_sides = count_other_sides(kit, model, grounds);
  Trials trials(model);
  std::vector<double> even = model.rules.weights;
  // Seas have few tiles to share their weight, and would drown the land.
  for (Tile tile = 0; tile < even.size(); ++tile) {
    const std::vector<std::uint32_t> rim = rim_of(kit, model, tile);
    even[tile] *=
        std::ranges::find_first_of(rim, std::span(grounds).subspan(1)) != rim.end() ? 0.55 : 1;
  }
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
