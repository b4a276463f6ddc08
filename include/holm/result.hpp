#pragma once

// What every generator says of its result.

#include <cstdint>
#include <string>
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
  /// No try met a recipe's requirements.
  kRejected,
};

/// `running`, `solved`, `impossible`, `gave-up`, `cancelled` or `rejected`.
std::string_view to_string(Status status);

struct Metric {
  std::string name;
  double value = 0;
};

}  // namespace holm
