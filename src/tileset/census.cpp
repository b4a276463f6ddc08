#include "tileset/census.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

void check_census(const Census& census, const Sample& sample) {
  if (census.counts.size() > kMaxTiles) {
    fail(
        "{}: more than {} different patterns. Use fewer colours, a smaller sample, or a smaller "
        "--n or --symmetry.",
        sample.name, kMaxTiles);
  }
}

void count_windows(const Sample& sample, std::size_t index, const Windows& windows, bool cube,
                   Census& census) {
  const std::size_t n = windows.n;
  const auto overhang = [&](std::size_t axis) { return windows.wrap[axis] ? 0 : n - 1; };
  // The rows under the window, each continued past its end so that no index has to wrap.
  const std::size_t rows = cube ? n * n : n;
  const std::size_t stride = sample.width + n - 1;
  std::vector<std::uint32_t> band(rows * stride);
  std::vector<std::uint32_t> window(rows * n);
  for (std::size_t z = 0; z + (cube ? overhang(2) : 0) < sample.depth; ++z) {
    for (std::size_t y = 0; y + overhang(1) < sample.height; ++y) {
      for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t from =
            (z + row / n) % sample.depth * sample.height + (y + row % n) % sample.height;
        std::copy_n(&sample.values[from * sample.width], sample.width, &band[row * stride]);
        for (std::size_t x = sample.width; x < stride; ++x) {
          band[row * stride + x] = band[row * stride + x - sample.width];
        }
      }
      for (std::size_t x = 0; x + overhang(0) < sample.width; ++x) {
        for (std::size_t row = 0; row < rows; ++row) {
          std::copy_n(&band[row * stride + x], n, &window[row * n]);
        }
        census.add(window, 1, {index, x, y, z});
        check_census(census, sample);
      }
    }
  }
}

}  // namespace

void Census::add(std::span<const std::uint32_t> pattern, double count, TileModel::Origin origin) {
  const std::uint32_t id = patterns.add(pattern);
  if (id == counts.size()) {
    counts.push_back(0);
    origins.push_back(origin);
  }
  counts[id] += count;
}

void Census::remove(Interner unwanted) {
  const std::uint32_t count = unwanted.size();
  Census rest;
  for (std::uint32_t id = 0; id < patterns.size(); ++id) {
    if (unwanted.add(patterns[id]) >= count) {
      rest.add(patterns[id], counts[id], origins[id]);
    }
  }
  *this = std::move(rest);
}

Census take_census(std::span<const Sample> samples, const Windows& windows,
                   const Examples& examples) {
  Census seen;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    count_windows(samples[index], index, windows, examples.cube, seen);
  }
  // Orienting each distinct window once gives the same order as orienting every window.
  const std::size_t n = windows.n;
  std::vector<std::vector<std::size_t>> variants;
  variants.reserve(windows.orientations.size());
  for (const Orientation orientation : windows.orientations) {
    variants.push_back(box_places(n, examples.cube ? n : 1, n, orientation));
  }
  Census census;
  std::vector<std::uint32_t> pattern(variants.front().size());
  for (std::uint32_t id = 0; id < seen.patterns.size(); ++id) {
    const std::span<const std::uint32_t> window = seen.patterns[id];
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
      std::ranges::transform(variants[variant], pattern.begin(), [&](std::size_t at) {
        return examples.oriented ? examples.oriented(window[at], windows.orientations[variant])
                                 : window[at];
      });
      census.add(pattern, seen.counts[id], seen.origins[id]);
    }
    check_census(census, samples[seen.origins[id].sample]);
  }
  return census;
}

std::string counter_note(const Sample& counter, std::size_t removed, std::string_view noun) {
  return fmt::format("The counter-example {} rules out {}.", counter.name, counted(removed, noun));
}

std::vector<Orientation> orientations_of(bool turn, bool mirror) {
  std::vector<Orientation> orientations;
  for (Orientation orientation = 0; orientation < kOrientations; ++orientation) {
    if ((turn || turns_of(orientation) == 0) && (mirror || !is_mirrored(orientation))) {
      orientations.push_back(orientation);
    }
  }
  return orientations;
}

std::vector<std::size_t> box_places(std::size_t width, std::size_t height, std::size_t depth,
                                    Orientation orientation) {
  const std::vector<std::size_t> level = source_places(width, depth, orientation);
  const std::size_t columns = turns_of(orientation) % 2 == 1 ? depth : width;
  std::vector<std::size_t> places(level.size() * height);
  for (std::size_t place = 0; place < places.size(); ++place) {
    const std::size_t row = place / columns;
    const std::size_t from = level[row / height * columns + place % columns];
    places[place] = (from / width * height + row % height) * width + from % width;
  }
  return places;
}

}  // namespace holm
