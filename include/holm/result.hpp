#pragma once

// What every generator says of its result.

#include <cstdint>
#include <string_view>

namespace holm {

enum class Status : std::uint8_t {
  kRunning,
  kSolved,
  /// Proved to have no solution.
  kImpossible,
  /// The budget is spent.
  kGaveUp,
  /// Stopped through its `Control`. A solver can be run again.
  kCancelled,
};

/// `running`, `solved`, `impossible`, `gave-up` or `cancelled`.
std::string_view to_string(Status status);

struct Metric {
  std::string_view name;
  double value = 0;
};

}  // namespace holm
