#include "endless/scale.hpp"

#include <algorithm>
#include <numeric>

namespace holm::endless {
namespace {

/// Cohen's kappa of what the tiles show, with chance taken layer by layer.
double agreement(const Slab& one, const Slab& other, const TileModel& model) {
  const std::size_t entries = model.legend->entries.size();
  const Plot& plot = one.plot();
  std::uint64_t same = 0;
  std::uint64_t same_pairs = 0;
  for (int layer = 0; layer < one.layers(); ++layer) {
    std::vector<std::uint64_t> counts(entries);
    std::vector<std::uint64_t> other_counts(entries);
    for (std::int64_t z = plot.north; z < plot.south; ++z) {
      for (Cell cell = one.cell_at(plot.west, layer, z); cell < one.cell_at(plot.east, layer, z);
           ++cell) {
        const std::uint32_t shown = model.pattern(one.tiles()[cell]).front();
        const std::uint32_t other_shown = model.pattern(other.tiles()[cell]).front();
        same += shown == other_shown ? 1U : 0U;
        ++counts[shown];
        ++other_counts[other_shown];
      }
    }
    same_pairs = std::inner_product(counts.begin(), counts.end(), other_counts.begin(), same_pairs);
  }
  const auto cells = static_cast<double>(one.tiles().size());
  const double chance = static_cast<double>(same_pairs) / static_cast<double>(plot.area());
  return same == one.tiles().size()
             ? 1
             : std::max(0.0, (static_cast<double>(same) - chance) / (cells - chance));
}

double repetition_at(const std::shared_ptr<const Shared>& shared, int factor) {
  // Whole squares' worth of cells, from the middle of one, which takes the fewest blocks.
  const int first = -pitch_at(factor) / 2;
  const int end =
      first + pitch_at(factor) * (factor < kLargestScale && shared->plan.layers == 1 ? 2 : 1);
  Slab map({first, first, end, end}, shared->plan.layers);
  Slab backdrop = map;
  World(shared, factor, 0).paint_piece(map.plot(), map);
  shared->backdrop.paint(backdrop, 0);
  return agreement(map, backdrop, shared->plan.model);
}

}  // namespace

Scale fitting_scale(const std::shared_ptr<const Shared>& shared) {
  constexpr double kUnseen = 0.1;
  constexpr double kWorthTheWork = 0.05;
  Scale best{1, repetition_at(shared, 1)};
  for (int factor = 2; factor <= kLargestScale && best.repetition > kUnseen; ++factor) {
    if (const double repetition = repetition_at(shared, factor);
        repetition < best.repetition - kWorthTheWork) {
      best = {factor, repetition};
    }
  }
  return best;
}

}  // namespace holm::endless
