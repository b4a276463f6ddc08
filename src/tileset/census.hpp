#pragma once

#include "base/interner.hpp"
#include "tileset/examples.hpp"

namespace holm {

/// Distinct patterns in order of first appearance, with how often and where each was seen.
struct Census {
  void add(std::span<const std::uint32_t> pattern, double count, TileModel::Origin origin);
  void remove(Interner unwanted);

  Interner patterns;
  std::vector<double> counts;
  std::vector<TileModel::Origin> origins;
};

/// Which windows of a sample count.
struct Windows {
  std::size_t n = 1;
  Wrap wrap{};
  std::span<const Orientation> orientations;
};

/// Throws `Error` if there are too many patterns.
Census take_census(std::span<const Sample> samples, const Windows& windows,
                   const Examples& examples);

/// Numbers values in order of first appearance.
struct Numbering {
  std::uint32_t add(std::uint32_t value) {
    const std::uint32_t number = numbers.add({&value, 1});
    if (number == values.size()) {
      values.push_back(value);
    }
    return number;
  }

  Interner numbers;
  std::vector<std::uint32_t> values;
};

/// Tells the user how many patterns or pairs a counter-example took away.
std::string counter_note(const Sample& counter, std::size_t removed, std::string_view noun);

}  // namespace holm
