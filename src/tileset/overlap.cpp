#include "holm/overlap.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/interner.hpp"
#include "grid/orientation.hpp"
#include "tileset/sample_legend.hpp"

namespace holm {
namespace {

/// `symmetry` takes this many from the front: the window, its mirror, its turn, that one's
/// mirror...
constexpr std::array<Orientation, kOrientations> kSymmetryOrder{0, 4, 1, 5, 2, 6, 3, 7};

/// Distinct patterns in order of first appearance, with how often and where each was seen.
struct Census {
  void add(std::span<const std::uint32_t> pattern, double count, TileModel::Origin origin) {
    const std::uint32_t id = patterns.add(pattern);
    if (id == counts.size()) {
      counts.push_back(0);
      origins.push_back(origin);
    }
    counts[id] += count;
  }

  Interner patterns;
  std::vector<double> counts;
  std::vector<TileModel::Origin> origins;
};

void check_sample(const Sample& sample, const Sample& first, const OverlapParams& params) {
  const auto n = static_cast<std::size_t>(params.n);
  if (sample.values.empty() || sample.values.size() != sample.width * sample.height) {
    fail("{}: a sample of {}x{} has {} values.", sample.name, sample.width, sample.height,
         sample.values.size());
  }
  if (sample.text != first.text) {
    fail("{}: pictures and text cannot be learnt together, and {} is the other kind.", sample.name,
         first.name);
  }
  if (!params.periodic_input && std::min(sample.width, sample.height) < n) {
    fail("{}: a sample of {}x{} that does not wrap holds no pattern of {}x{}. Try a smaller --n.",
         sample.name, sample.width, sample.height, n, n);
  }
}

void check_census(const Census& census, const Sample& sample) {
  if (census.counts.size() > kMaxTiles) {
    fail(
        "{}: more than {} different patterns. Use fewer colours, a smaller sample, or a smaller "
        "--n or --symmetry.",
        sample.name, kMaxTiles);
  }
}

void count_windows(const Sample& sample, std::size_t index, const OverlapParams& params,
                   Census& census) {
  const auto n = static_cast<std::size_t>(params.n);
  const std::size_t overhang = params.periodic_input ? 0 : n - 1;
  // The n rows under the window, each continued past its end so that no index has to wrap.
  const std::size_t stride = sample.width + n - 1;
  std::vector<std::uint32_t> band(n * stride);
  std::vector<std::uint32_t> window(n * n);
  for (std::size_t y = 0; y + overhang < sample.height; ++y) {
    for (std::size_t row = 0; row < n; ++row) {
      std::copy_n(&sample.values[(y + row) % sample.height * sample.width], sample.width,
                  &band[row * stride]);
      for (std::size_t x = sample.width; x < stride; ++x) {
        band[row * stride + x] = band[row * stride + x - sample.width];
      }
    }
    for (std::size_t x = 0; x + overhang < sample.width; ++x) {
      for (std::size_t row = 0; row < n; ++row) {
        std::copy_n(&band[row * stride + x], n, &window[row * n]);
      }
      census.add(window, 1, {index, x, y});
      check_census(census, sample);
    }
  }
}

/// Orienting each distinct window once gives the same order as orienting every window.
Census with_symmetry(const Census& windows, std::span<const Sample> samples, std::size_t n,
                     std::size_t symmetry) {
  std::vector<std::vector<std::size_t>> variants;
  for (const Orientation orientation : std::span(kSymmetryOrder).first(symmetry)) {
    variants.push_back(source_places(n, n, orientation));
  }
  Census census;
  std::vector<std::uint32_t> pattern(n * n);
  for (std::uint32_t id = 0; id < windows.patterns.size(); ++id) {
    const std::span<const std::uint32_t> window = windows.patterns[id];
    for (const std::vector<std::size_t>& places : variants) {
      std::ranges::transform(places, pattern.begin(), [&](std::size_t at) { return window[at]; });
      census.add(pattern, windows.counts[id], windows.origins[id]);
    }
    check_census(census, samples[windows.origins[id].sample]);
  }
  return census;
}

/// A pattern's sockets on an axis are itself without its first line, and without its last.
Relation overlap_relation(const Interner& patterns, std::size_t n, bool vertical) {
  Interner sockets;
  std::vector<std::uint32_t> part;
  const auto socket_without = [&](std::span<const std::uint32_t> pattern, std::size_t line) {
    part.clear();
    for (std::size_t y = 0; y < n; ++y) {
      for (std::size_t x = 0; x < n; ++x) {
        if ((vertical ? y : x) != line) {
          part.push_back(pattern[y * n + x]);
        }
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
       "mirror, and so on. Without it, 8 for pictures and 1 for text.",
       "", 1, 8},
      {"periodic-input", &params.periodic_input, "The sample wraps around at its edges."},
      {"ground", &params.ground,
       "Put the last new pattern of the sample along the bottom row, and nowhere else."},
  };
}

TileModel learn_patterns(std::span<const Sample> samples, const OverlapParams& params) {
  check_params(params);
  if (samples.empty()) {
    fail("There is no sample to learn from.");
  }
  TileModel model;
  model.n = static_cast<std::size_t>(params.n);
  const bool text = samples.front().text;
  Census windows;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    check_sample(samples[index], samples.front(), params);
    count_windows(samples[index], index, params, windows);
    model.sample_names.push_back(samples[index].name);
  }
  const auto symmetry = static_cast<std::size_t>(params.symmetry.value_or(text ? 1 : 8));
  Census census = with_symmetry(windows, samples, model.n, symmetry);

  Interner numbers;
  std::vector<std::uint32_t> values;
  for (std::uint32_t id = 0; id < census.patterns.size(); ++id) {
    for (const std::uint32_t value : census.patterns[id]) {
      model.patterns.push_back(numbers.add({&value, 1}));
      if (model.patterns.back() == values.size()) {
        values.push_back(value);
      }
    }
  }
  model.legend = std::make_shared<const Legend>(sample_legend(values, text));
  model.origins = std::move(census.origins);
  model.rules.weights = std::move(census.counts);
  model.rules.relations = {overlap_relation(census.patterns, model.n, false),
                           overlap_relation(census.patterns, model.n, true)};
  if (params.ground && symmetry > 2) {
    model.notes.emplace_back(
        "The ground is turned with the sample, and may not look like ground. Try --symmetry 2.");
  }
  if (params.ground) {
    model.ground = TileModel::Ground{model.rules.tiles() - 1, params.periodic_input};
  }
  return model;
}

}  // namespace holm
