#include <algorithm>
#include <chrono>

#include "holm/baked_forest.hpp"

namespace holm {
namespace {

void add(ForestStatistic::Spread& spread, double value, std::size_t count) {
  spread = {spread.mean + (value - spread.mean) / static_cast<double>(count),
            count == 1 ? value : std::min(spread.least, value), std::max(spread.most, value)};
}

/// A row for each stage of each area.
std::vector<ForestStatistic> blank_rows(const ForestRecipe& recipe) {
  std::vector<ForestStatistic> rows;
  for (const ForestArea& area : recipe.areas) {
    rows.push_back({area.name, "ground", 0, 0, 0, 0, {}, {}});
    for (const ForestLayer& layer : recipe.layers) {
      const auto filling = std::ranges::find(area.layers, layer.name, &ForestArea::Filling::layer);
      const double asked =
          filling == area.layers.end()
              ? 0
              : std::ranges::find(recipe.stands, filling->stand, &Stand::name)->count;
      rows.push_back({area.name, layer.name, 0, asked, 0, 0, {}, {}});
    }
  }
  return rows;
}

}  // namespace

std::vector<ForestStatistic> statistics_of(const BakedForest& baked, bool timed,
                                           const Control& control) {
  const Forest& forest = baked.forest;
  const StreamSource source = forest.source(baked.seed);
  const std::size_t stages = source.views.size();
  std::vector<ForestStatistic> rows = blank_rows(forest.recipe());
  std::vector<double> ground(forest.recipe().areas.size());
  auto plant = baked.plants.begin();
  for (std::int64_t index = 0; index < baked.range.count() && !control.cancelled(); ++index) {
    const ChunkKey chunk = baked.range.at(index);
    const std::vector<double> shares = forest.area_shares(baked.seed, chunk);
    std::ranges::transform(ground, shares, ground.begin(), std::plus());
    std::vector<double> counts(stages);
    for (; plant != baked.plants.end() && forest.chunk_at({plant->x, plant->z}) == chunk; ++plant) {
      ++counts[plant->layer + 1U];
      ++rows[plant->area * stages + plant->layer + 1].density;
    }
    for (std::size_t stage = 0; stage < stages; ++stage) {
      ForestStatistic& row =
          rows[static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin()) *
                   stages +
               stage];
      add(row.count, counts[stage], ++row.chunks);
      if (timed) {
        const auto start = std::chrono::steady_clock::now();
        source.make(chunk, stage);
        add(row.milliseconds,
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count(),
            row.chunks);
      }
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].ground = ground[row / stages];
    rows[row].density /= std::max(ground[row / stages], 1e-9);
  }
  std::erase_if(rows, [](const ForestStatistic& row) { return row.ground == 0; });
  return rows;
}

}  // namespace holm
