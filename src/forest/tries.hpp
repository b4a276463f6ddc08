#pragma once

#include <vector>

#include "forest/site.hpp"

namespace holm::forest {

/// A place to try a plant, from the window's north-west corner.
struct Try {
  float x;
  float z;
  Sizes sizes;
  std::uint64_t key;
  std::uint32_t variant;
  std::uint8_t area;
};

/// The tries of one layer in a window. Each depends only on its round and its square.
class Tries {
 public:
  Tries(Site& site, std::size_t layer, const Box& window);

  /// The plantings of the areas in the window.
  [[nodiscard]] const std::vector<const Planting*>& present() const { return present_; }

  /// In rows from the north, with no variant yet. Valid until the next call.
  std::span<Try> of_round(std::size_t round);

  /// Picks the variant and its size. False if none grows there.
  bool choose(Try& one, const Planting& planting);

 private:
  [[nodiscard]] bool grows(const Option& option, const Footing& footing, const Try& one) const;

  Site* site_;
  const std::vector<Planting>* plantings_;
  std::uint64_t key_;
  Box window_;
  RasterOf<std::uint8_t> areas_;
  std::vector<const Planting*> present_;
  std::vector<Try> tries_;
};

}  // namespace holm::forest
