#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "base/fail.hpp"
#include "tileset/census.hpp"
#include "tileset/evidence.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

constexpr std::size_t kMostTiles = 16384;

/// An axis, a value, and the value that follows it along that axis.
using Pair = std::array<std::uint32_t, 3>;
/// With the cell in which each first starts.
using Found = std::map<Pair, std::size_t>;

Sample oriented_sample(const Sample& sample, Orientation orientation, const Examples& examples) {
  Sample result = sample;
  if (turns_of(orientation) % 2 == 1) {
    std::swap(result.width, result.height);
  }
  std::ranges::transform(source_places(sample.width, sample.height, orientation),
                         result.values.begin(), [&](std::size_t place) {
                           const std::uint32_t value = sample.values[place];
                           return examples.oriented ? examples.oriented(value, orientation) : value;
                         });
  return result;
}

Found pairs_on_hexagons(const Sample& sample, Stagger stagger, bool wraps) {
  const Surface surface = hexagons_of(sample, stagger, wraps);
  const std::span<const Side> sides = sides_by_direction(false, lattice_of(stagger));
  Found pairs;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const auto side = static_cast<int>(angle_of(sides[std::size_t{2} * axis]) / 2);
    for (Cell cell = 0; cell < surface.cells(); ++cell) {
      if (const Cell other = surface.link(cell, side).cell; other != kNoCell) {
        pairs.emplace(Pair{axis, sample.values[cell], sample.values[other]}, cell);
      }
    }
  }
  return pairs;
}

/// `index` counts the samples and then the counter-examples.
Found pairs_in(const Sample& sample, bool wraps, const Examples& examples, std::size_t index) {
  if (!examples.staggers.empty()) {
    return pairs_on_hexagons(sample, examples.staggers[index], wraps);
  }
  Found pairs;
  const auto at = [&](std::size_t x, std::size_t y) {
    return sample.values[y % sample.height * sample.width + x % sample.width];
  };
  for (std::size_t y = 0; y < sample.height; ++y) {
    for (std::size_t x = 0; x < sample.width; ++x) {
      if (wraps || x + 1 < sample.width) {
        pairs.emplace(Pair{0, at(x, y), at(x + 1, y)}, y * sample.width + x);
      }
      if (wraps || y + 1 < sample.height) {
        pairs.emplace(Pair{1, at(x, y), at(x, y + 1)}, y * sample.width + x);
      }
    }
  }
  return pairs;
}

Relation relation_of(const std::map<Pair, std::string>& pairs, std::uint32_t axis,
                     Numbering& tiles) {
  const std::size_t count = tiles.values.size();
  std::vector<bool> allowed(count * count);
  for (const auto& [pair, place] : pairs) {
    const auto [along, first, second] = pair;
    if (along == axis) {
      const std::size_t row = tiles.add(first);
      allowed[row * count + tiles.add(second)] = true;
    }
  }
  return Relation::from_pairs(static_cast<Tile>(count),
                              [&](Tile a, Tile b) { return allowed[a * count + b]; });
}

void take_counters(const Examples& examples, std::span<const Orientation> orientations,
                   std::map<Pair, std::string>& pairs, TileModel& model) {
  std::size_t index = examples.samples.size();
  for (const Sample& counter : examples.counters) {
    const std::size_t before = pairs.size();
    for (const Orientation orientation : orientations) {
      for (const auto& [pair, cell] :
           pairs_in(oriented_sample(counter, orientation, examples), false, examples, index)) {
        pairs.erase(pair);
      }
    }
    model.notes.push_back(counter_note(counter, before - pairs.size(), "pair"));
    ++index;
  }
}

}  // namespace

TileModel learn_pairs(const Examples& examples, std::span<const Orientation> orientations,
                      bool periodic_input) {
  TileModel model;
  Numbering tiles;
  const auto evidence = std::make_shared<Evidence>();
  std::map<Pair, std::string> pairs;
  std::size_t index = 0;
  for (const Sample& sample : examples.samples) {
    for (const Orientation orientation : orientations) {
      const Sample seen = oriented_sample(sample, orientation, examples);
      const std::vector<std::size_t> sources =
          source_places(sample.width, sample.height, orientation);
      const auto place = [&](std::size_t cell) {
        return fmt::format("{} {},{}", sample.name, sources[cell] % sample.width,
                           sources[cell] / sample.width);
      };
      for (std::size_t cell = 0; cell < seen.values.size(); ++cell) {
        const Tile tile = tiles.add(seen.values[cell]);
        if (tile == evidence->tiles.size()) {
          evidence->tiles.push_back({Module::Fit::kRulesOnly, place(cell)});
        }
        model.rules.weights.resize(tiles.values.size());
        ++model.rules.weights[tile];
      }
      if (tiles.values.size() > kMostTiles) {
        fail("{}: more than {} different tiles. Use a smaller map, or fewer layers.", sample.name,
             kMostTiles);
      }
      for (const auto& [pair, cell] : pairs_in(seen, periodic_input, examples, index)) {
        pairs.emplace(pair, place(cell));
      }
    }
    model.sample_names.push_back(sample.name);
    ++index;
  }
  take_counters(examples, orientations, pairs, model);
  model.rules.relations = {relation_of(pairs, 0, tiles), relation_of(pairs, 1, tiles)};
  for (const auto& [pair, place] : pairs) {
    const std::array ends{tiles.add(pair[1]), tiles.add(pair[2])};
    evidence->seen[{2 * pair[0], ends[0], ends[1]}] =
        evidence->seen[{2 * pair[0] + 1, ends[1], ends[0]}] = place;
  }
  model.evidence = evidence;
  Legend legend = examples.legend(tiles.values);
  const Stagger stagger = examples.staggers.empty() ? Stagger() : examples.staggers.front();
  if (!examples.staggers.empty()) {
    model.rules.relations.push_back(relation_of(pairs, 2, tiles));
    if (stagger.diamonds) {
      model.rules.relations[stagger.columns ? 1 : 0] =
          Relation::from_pairs(model.rules.tiles(), [](Tile, Tile) { return true; });
    }
    model.stacked = false;
    legend.lattice = lattice_of(stagger);
  }
  model.legend = std::make_shared<const Legend>(std::move(legend));
  model.patterns.resize(tiles.values.size());
  std::iota(model.patterns.begin(), model.patterns.end(), 0);
  return laid_on_surface(std::move(model), {}, stagger);
}

}  // namespace holm
