#include "render/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/interner.hpp"

namespace holm {
namespace {

constexpr std::size_t kColours = 255;

using Channels = std::array<std::uint8_t, 4>;

struct Use {
  Channels channels;
  std::uint32_t id;
  double weight;
};

struct Group {
  explicit Group(std::span<Use> group_uses) : uses(group_uses) {
    double total = 0;
    for (const Use& use : uses) {
      total += use.weight;
    }
    for (std::size_t channel = 0; channel < mean.size(); ++channel) {
      double spread = 0;
      for (const Use& use : uses) {
        mean[channel] += use.weight * use.channels[channel];
      }
      mean[channel] /= total;
      for (const Use& use : uses) {
        const double off = use.channels[channel] - mean[channel];
        spread += use.weight * off * off;
      }
      if (spread > error) {
        error = spread;
        widest = channel;
      }
    }
  }

  [[nodiscard]] Rgba colour() const {
    Channels rounded{};
    std::ranges::transform(mean, rounded.begin(), [](double value) {
      return static_cast<std::uint8_t>(std::lround(value));
    });
    return std::bit_cast<Rgba>(rounded);
  }

  std::span<Use> uses;
  std::array<double, 4> mean{};
  double error = 0;
  std::size_t widest = 0;
};

}  // namespace

Indexed index_colours(std::span<const Rgba> pixels, std::size_t favoured) {
  // Whole weights keep the sums exact, so a group of one colour has no error at all.
  const std::size_t times = pixels.size() / std::max<std::size_t>(favoured, 1);
  const auto favour = static_cast<double>(1 + 8 * times);
  Interner colours;
  std::vector<Use> uses;
  std::vector<std::uint32_t> ids;
  ids.reserve(pixels.size());
  for (const Rgba pixel : pixels) {
    const std::uint32_t bits = pixel.bits();
    const std::uint32_t id = colours.add({&bits, 1});
    if (id == uses.size()) {
      uses.push_back({std::bit_cast<Channels>(pixel), id, 0});
    }
    uses[id].weight += ids.size() < favoured ? favour : 1;
    ids.push_back(id);
  }

  std::vector<Group> groups{Group(uses)};
  while (groups.size() < std::min(kColours, uses.size())) {
    Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
    // Sorted whole, so that the sums come out the same with any standard library.
    std::ranges::sort(worst.uses, {}, [&](const Use& use) {
      return std::pair(use.channels[worst.widest], use.id);
    });
    const std::span<Use> upper(
        std::ranges::partition_point(
            worst.uses,
            [&](const Use& use) { return use.channels[worst.widest] <= worst.mean[worst.widest]; }),
        worst.uses.end());
    worst = Group(worst.uses.first(worst.uses.size() - upper.size()));
    groups.emplace_back(upper);
  }

  Indexed result{{Rgba{}}, std::vector<std::uint8_t>(pixels.size()), groups.size() == uses.size()};
  std::vector<std::uint8_t> index_of(uses.size());
  for (const Group& group : groups) {
    for (const Use& use : group.uses) {
      index_of[use.id] = static_cast<std::uint8_t>(result.palette.size());
    }
    result.palette.push_back(group.colour());
  }
  std::ranges::transform(ids, result.indices.begin(),
                         [&](std::uint32_t id) { return index_of[id]; });
  return result;
}

}  // namespace holm
