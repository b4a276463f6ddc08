#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "tileset/census.hpp"

namespace holm {
namespace {

constexpr std::size_t kMostTiles = 16384;

/// An axis, a value, and the value that follows it along that axis.
using Pair = std::array<std::uint32_t, 3>;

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

std::set<Pair> pairs_in(const Sample& sample, bool wraps) {
  std::set<Pair> pairs;
  const auto at = [&](std::size_t x, std::size_t y) {
    return sample.values[y % sample.height * sample.width + x % sample.width];
  };
  for (std::size_t y = 0; y < sample.height; ++y) {
    for (std::size_t x = 0; x < sample.width; ++x) {
      if (wraps || x + 1 < sample.width) {
        pairs.insert({0, at(x, y), at(x + 1, y)});
      }
      if (wraps || y + 1 < sample.height) {
        pairs.insert({1, at(x, y), at(x, y + 1)});
      }
    }
  }
  return pairs;
}

Relation relation_of(const std::set<Pair>& pairs, std::uint32_t axis, Numbering& tiles) {
  const std::size_t count = tiles.values.size();
  std::vector<bool> allowed(count * count);
  for (const auto& [along, first, second] : pairs) {
    if (along == axis) {
      const std::size_t row = tiles.add(first);
      allowed[row * count + tiles.add(second)] = true;
    }
  }
  return Relation::from_pairs(static_cast<Tile>(count),
                              [&](Tile a, Tile b) { return allowed[a * count + b]; });
}

}  // namespace

TileModel learn_pairs(const Examples& examples, std::span<const Orientation> orientations,
                      bool periodic_input) {
  TileModel model;
  Numbering tiles;
  std::set<Pair> pairs;
  for (const Sample& sample : examples.samples) {
    for (const Orientation orientation : orientations) {
      const Sample seen = oriented_sample(sample, orientation, examples);
      for (const std::uint32_t value : seen.values) {
        const Tile tile = tiles.add(value);
        model.rules.weights.resize(tiles.values.size());
        ++model.rules.weights[tile];
      }
      if (tiles.values.size() > kMostTiles) {
        fail("{}: more than {} different tiles. Use a smaller map, or fewer layers.", sample.name,
             kMostTiles);
      }
      pairs.merge(pairs_in(seen, periodic_input));
    }
    model.sample_names.push_back(sample.name);
  }
  for (const Sample& counter : examples.counters) {
    const std::size_t before = pairs.size();
    for (const Orientation orientation : orientations) {
      for (const Pair& pair : pairs_in(oriented_sample(counter, orientation, examples), false)) {
        pairs.erase(pair);
      }
    }
    model.notes.push_back(counter_note(counter, before - pairs.size(), "pair"));
  }
  model.rules.relations = {relation_of(pairs, 0, tiles), relation_of(pairs, 1, tiles)};
  model.legend = std::make_shared<const Legend>(examples.legend(tiles.values));
  model.patterns.resize(tiles.values.size());
  std::iota(model.patterns.begin(), model.patterns.end(), 0);
  return model;
}

}  // namespace holm
