#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "holm/grid.hpp"
#include "holm/rules.hpp"

namespace holm::bench {

struct Timing {
  /// Of all attempts, failed ones included.
  double milliseconds = 0;
  int valid = 0;
  bool honours_weights = true;

  [[nodiscard]] double per_result() const {
    return valid > 0 ? milliseconds / valid : std::numeric_limits<double>::infinity();
  }
};

/// Another solver. It tries seeds 1, 2, 3... for about this many seconds.
struct Peer {
  std::string name;
  std::function<Timing(const Grid&, const Rules&, double seconds)> run;
};

/// The executables in `folder`, which speak the protocol of docs/performance.md; or, for no
/// folder, the tests' plain solver.
std::vector<Peer> find_peers(const char* folder);

}  // namespace holm::bench
