#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "holm/grid.hpp"
#include "holm/rules.hpp"
#include "holm/solver.hpp"

namespace holm::bench {

/// Empty space, on a cube grid.
inline constexpr Tile kEmpty = 0;

/// What every solver is given. Only a square grid may wrap, and only a cube grid may have pins.
struct Task {
  Grid grid;
  Rules rules;
  std::vector<Pin> pins;

  [[nodiscard]] bool is_cube() const { return grid.sides() == 6; }
};

struct Timing {
  /// Of all attempts, failed ones included.
  double milliseconds = 0;
  int valid = 0;
  /// Cells other than `kEmpty`, in all valid results.
  std::uint64_t filled = 0;
  bool honours_weights = true;

  /// Counts `tiles` if they obey the rules and the pins, and returns whether they do.
  bool add_result(const Task& task, std::span<const Tile> tiles);

  [[nodiscard]] double per_result() const {
    return valid > 0 ? milliseconds / valid : std::numeric_limits<double>::infinity();
  }
};

/// Another solver. It tries seeds 1, 2, 3... for about this many seconds.
struct Peer {
  std::string name;
  std::function<Timing(const Task&, double seconds)> run;
};

/// The executables in `folder`, which speak the protocol of docs/performance.md, less those that
/// print nothing when given `probe`; or, for no folder and a square grid, the tests' plain solver.
std::vector<Peer> find_peers(const char* folder, const Task& probe);

using WriteInput = std::function<void(const std::filesystem::path&)>;

/// The line that a peer of other work than tiles prints.
struct Answer {
  std::string peer;
  double milliseconds = 0;
  double count = 0;
};

/// Runs each program in the folder `kind` of `HOLM_PEERS`. The fastest is first.
std::vector<Answer> ask_peers(std::string_view kind, const std::vector<std::string>& arguments,
                              const WriteInput& write = {});

/// The fastest, and how many times it takes `milliseconds`.
std::string against(const std::vector<Answer>& answers, double milliseconds);

}  // namespace holm::bench
