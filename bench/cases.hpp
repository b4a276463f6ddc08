#pragma once

#include <functional>
#include <string>
#include <vector>

#include "holm/tiles.hpp"

namespace holm::bench {

struct Case {
  std::string name;
  int size;
  bool periodic;
  std::function<TileModel()> load;

  [[nodiscard]] MapParams params() const;
};

/// The reference solver's samples if they are present, and else Holm's own examples.
std::vector<Case> all_cases();

}  // namespace holm::bench
