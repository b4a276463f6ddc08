// Windows of a staggered map. Those that start on a shifted line hold other neighbours than those
// that do not, so each cell's value is marked with its line while they are learnt.

#include "base/fail.hpp"
#include "tileset/census.hpp"
#include "tileset/tiling.hpp"

namespace holm {

TileModel learn_staggered_windows(const Examples& examples, const OverlapParams& params) {
  std::vector<Sample> samples(examples.samples.begin(), examples.samples.end());
  samples.insert(samples.end(), examples.counters.begin(), examples.counters.end());
  for (std::size_t index = 0; index < samples.size(); ++index) {
    Sample& sample = samples[index];
    const Stagger stagger = examples.staggers[index];
    hexagons_of(sample, stagger, params.periodic_input && index < examples.samples.size());
    for (std::size_t cell = 0; std::uint32_t& value : sample.values) {
      const std::size_t line = stagger.columns ? cell % sample.width : cell / sample.width;
      value = 2 * value + (stagger.shifts(static_cast<int>(line)) ? 1 : 0);
      ++cell;
    }
  }
  std::vector<std::uint32_t> marked;
  const auto note_values = [&](std::span<const std::uint32_t> values) {
    marked.assign(values.begin(), values.end());
    return Legend();
  };
  const std::size_t count = examples.samples.size();
  TileModel model = learn_windows(
      {std::span(samples).first(count), std::span(samples).subspan(count), note_values, {}},
      params);

  const auto tiling = std::make_shared<Tiling>();
  tiling->stagger = examples.staggers.front();
  tiling->joints = Surface::hexagons(3, 3).joints();
  tiling->by_shift.resize(2);
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    tiling->by_shift[marked[model.pattern(tile).front()] % 2].push_back(tile);
  }
  Numbering plain;
  for (std::uint32_t& entry : model.patterns) {
    entry = plain.add(marked[entry] / 2);
  }
  Legend legend = examples.legend(plain.values);
  legend.lattice = lattice_of(tiling->stagger);
  legend.tiling = tiling;
  model.legend = std::make_shared<const Legend>(std::move(legend));
  return model;
}

Surface hexagons_of(const Sample& sample, Stagger stagger, bool wraps) {
  return at_place(sample.name, [&] {
    return Surface::hexagons(static_cast<int>(sample.width), static_cast<int>(sample.height),
                             stagger, {wraps, wraps});
  });
}

}  // namespace holm
