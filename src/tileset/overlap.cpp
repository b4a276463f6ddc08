#include "holm/overlap.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/fail.hpp"
#include "tileset/census.hpp"
#include "tileset/sample_legend.hpp"

namespace holm {
namespace {

/// `symmetry` takes this many from the front: the window, its mirror, its turn, that one's
/// mirror...
constexpr std::array<Orientation, kOrientations> kSymmetryOrder{0, 4, 1, 5, 2, 6, 3, 7};

void check_sample(const Sample& sample, const Sample& first) {
  if (sample.values.empty() ||
      sample.values.size() != sample.width * sample.height * sample.depth) {
    fail("{}: a sample of {}x{} has {} values.", sample.name, sample.width, sample.height,
         sample.values.size());
  }
  if (sample.text != first.text) {
    fail("{}: pictures and text cannot be learnt together, and {} is the other kind.", sample.name,
         first.name);
  }
}

void check_holds_a_window(const Sample& sample, std::size_t n, bool cube) {
  if (std::min({sample.width, sample.height, cube ? sample.depth : n}) < n) {
    fail("{}: a sample of {}x{}{} that does not wrap holds no pattern of {}x{}. Try a smaller --n.",
         sample.name, sample.width, sample.height, cube ? fmt::format("x{}", sample.depth) : "", n,
         n);
  }
}

/// A pattern's sockets on an axis are itself without its first line, and without its last.
/// `stride` is the step from one line to the next.
Relation overlap_relation(const Interner& patterns, std::size_t n, std::size_t stride) {
  Interner sockets;
  std::vector<std::uint32_t> part;
  std::vector<std::size_t> lines(patterns[0].size());
  for (std::size_t place = 0; place < lines.size(); ++place) {
    lines[place] = place / stride % n;
  }
  const auto socket_without = [&](std::span<const std::uint32_t> pattern, std::size_t line) {
    part.clear();
    for (std::size_t place = 0; place < pattern.size(); ++place) {
      if (lines[place] != line) {
        part.push_back(pattern[place]);
      }
    }
    return sockets.add(part);
  };
  std::vector<std::uint32_t> front;
  std::vector<std::uint32_t> back;
  for (std::uint32_t id = 0; id < patterns.size(); ++id) {
    front.push_back(socket_without(patterns[id], 0));
    back.push_back(socket_without(patterns[id], n - 1));
  }
  return Relation::from_sockets(front, back);
}

/// Lets only the patterns at the bottom of the samples lie at the bottom of a cube map.
std::vector<std::vector<Tile>> floor_borders(const Examples& examples, const Windows& windows,
                                             const Interner& patterns) {
  constexpr std::size_t kDown = 3;
  std::vector<Sample> floors(examples.samples.begin(), examples.samples.end());
  for (Sample& floor : floors) {
    const Sample whole = std::move(floor);
    floor = {whole.name, whole.width, windows.n, {}, false, whole.depth};
    for (std::size_t row = 0; row < windows.n * whole.depth; ++row) {
      const std::size_t from = row / windows.n * whole.height + row % windows.n % whole.height;
      std::copy_n(&whole.values[from * whole.width], whole.width, std::back_inserter(floor.values));
    }
  }
  Windows level = windows;
  level.wrap[1] = false;
  Interner lowest = take_census(floors, level, examples).patterns;
  const std::uint32_t count = lowest.size();
  std::vector<Tile> all(patterns.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::vector<Tile>> borders(6, all);
  std::erase_if(borders[kDown], [&](Tile tile) { return lowest.add(patterns[tile]) >= count; });
  return borders;
}

}  // namespace

Sample Sample::from_image(std::string name, const Image& image) {
  Sample sample{std::move(name), image.width, image.height, {}, false};
  sample.values.resize(image.pixels.size());
  std::ranges::transform(image.pixels, sample.values.begin(), &Rgba::bits);
  return sample;
}

Params describe(OverlapParams& params) {
  return {
      {"n", &params.n, "The width and height of a pattern. Larger keeps closer to the sample.",
       "pixels", 1, 16},
      {"symmetry", &params.symmetry,
       "How many versions of each pattern to use: itself, its mirror, its quarter turn, that one's "
       "mirror, and so on. Without it, 8 for pictures and voxels, and 1 for text and Tiled maps.",
       "", 1, 8},
      {"periodic-input", &params.periodic_input,
       "The sample wraps around at its edges. Tiled maps and voxels do so only if this is given."},
      {"ground", &params.ground,
       "Put the last new pattern of the sample along the bottom row, and nowhere else. For voxels, "
       "start from what lies at the bottom of the sample."},
  };
}

TileModel learn_patterns(std::span<const Sample> samples, const OverlapParams& params,
                         std::span<const Sample> counters) {
  const bool text = !samples.empty() && samples.front().text;
  const auto legend = [text](std::span<const std::uint32_t> values) {
    return sample_legend(values, text);
  };
  return learn_windows({samples, counters, legend, {}, false, text ? 1 : 8}, params);
}

TileModel learn_windows(const Examples& examples, const OverlapParams& params) {
  check_params(params);
  if (examples.samples.empty()) {
    fail("There is no sample to learn from.");
  }
  TileModel model;
  const auto n = static_cast<std::size_t>(params.n);
  model.n = n;
  for (const Sample& sample : examples.samples) {
    check_sample(sample, examples.samples.front());
    if (!params.periodic_input) {
      check_holds_a_window(sample, n, examples.cube);
    }
    model.sample_names.push_back(sample.name);
  }
  const auto symmetry = static_cast<std::size_t>(params.symmetry.value_or(examples.usual_symmetry));
  const bool wraps = params.periodic_input;
  const Windows windows{n, {wraps, wraps, wraps}, std::span(kSymmetryOrder).first(symmetry)};
  Census census = take_census(examples.samples, windows, examples);
  for (const Sample& counter : examples.counters) {
    check_sample(counter, examples.samples.front());
    check_holds_a_window(counter, n, examples.cube);
    const std::size_t before = census.counts.size();
    census.remove(take_census({&counter, 1}, {n, {}, windows.orientations}, examples).patterns);
    if (census.counts.empty()) {
      fail("{}: this counter-example rules out every pattern. Crop it to what must not appear.",
           counter.name);
    }
    model.notes.push_back(counter_note(counter, before - census.counts.size(), "pattern"));
  }

  Numbering numbering;
  for (std::uint32_t id = 0; id < census.patterns.size(); ++id) {
    for (const std::uint32_t value : census.patterns[id]) {
      model.patterns.push_back(numbering.add(value));
    }
  }
  model.legend = std::make_shared<const Legend>(examples.legend(numbering.values));
  model.origins = std::move(census.origins);
  model.rules.weights = std::move(census.counts);
  model.rules.relations = {overlap_relation(census.patterns, n, 1),
                           overlap_relation(census.patterns, n, n)};
  if (examples.cube) {
    model.rules.relations.push_back(overlap_relation(census.patterns, n, n * n));
  }
  if (params.ground && examples.cube) {
    model.borders = floor_borders(examples, windows, census.patterns);
  } else if (params.ground) {
    model.ground = TileModel::Ground{model.rules.tiles() - 1, params.periodic_input};
  }
  if (model.ground && symmetry > 2) {
    model.notes.emplace_back(
        "The ground is turned with the sample, and may not look like ground. Try --symmetry 2.");
  }
  return model;
}

}  // namespace holm
