#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "holm/verify.hpp"

namespace holm {
namespace {

/// The first pair within `reach` of each other on both axes, and perhaps others, for which `clash`
/// holds. Items are sorted into strips, and along those.
template <typename Item, typename Clash>
std::optional<std::pair<Item, Item>> find_pair(std::span<const Item> items, double reach,
                                               const Clash& clash) {
  using Entry = std::tuple<double, double, std::size_t>;
  std::vector<Entry> sorted;
  sorted.reserve(items.size());
  for (const Item& item : items) {
    sorted.emplace_back(std::floor(item.z / reach), item.x, sorted.size());
  }
  std::ranges::sort(sorted);
  for (const auto& [strip, x, index] : sorted) {
    for (const double near : {strip, strip + 1}) {
      const auto end = std::ranges::lower_bound(sorted, Entry{near, x + reach, items.size()});
      for (auto other = std::ranges::lower_bound(sorted, Entry{near, x - reach, 0}); other < end;
           ++other) {
        if (const std::size_t second = std::get<2>(*other);
            second != index && clash(index, second)) {
          return std::pair(items[index], items[second]);
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(std::span<const Plant> plants, double overlap) {
  const double widest =
      plants.empty() ? 1 : std::ranges::max(plants, {}, &Plant::crown_radius).crown_radius;
  const auto pair = find_pair(plants, 2 * widest, [&](std::size_t one, std::size_t other) {
    const Plant& a = plants[one];
    const Plant& b = plants[other];
    const double distance = std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
    const bool one_is_under = a.height < b.crown_base || b.height < a.crown_base;
    return a.id == b.id || distance < a.trunk_radius + b.trunk_radius ||
           (!one_is_under && distance < (a.crown_radius + b.crown_radius) * (1 - overlap));
  });
  return pair ? std::optional(fmt::format("Plants {} and {} collide near ({}, {}).", pair->first.id,
                                          pair->second.id, pair->first.x, pair->first.z))
              : std::nullopt;
}

std::optional<std::string> find_fault(std::span<const Spot> spots, double spacing,
                                      std::size_t fixed) {
  const auto pair = find_pair(spots, spacing, [&](std::size_t one, std::size_t other) {
    return std::max(one, other) >= fixed &&
           std::hypot(spots[one].x - spots[other].x, spots[one].z - spots[other].z) < spacing;
  });
  return pair ? std::optional(fmt::format("Two points near ({}, {}) are too close.", pair->first.x,
                                          pair->first.z))
              : std::nullopt;
}

}  // namespace holm
