#pragma once

#include <atomic>
#include <functional>

namespace holm {

/// Lets a caller follow and stop long work. No member changes a result.
struct Control {
  /// The work stops soon after this becomes true. It may be set from any thread.
  const std::atomic<bool>* cancel = nullptr;
  /// Called now and then, on the working thread, with the share done (0 to 1).
  std::function<void(double)> progress;
  /// The most threads that one result may use; 0 is one for each core.
  int threads = 0;

  [[nodiscard]] bool cancelled() const {
    return cancel != nullptr && cancel->load(std::memory_order_relaxed);
  }

  void report(double share) const {
    if (progress) {
      progress(share);
    }
  }
};

}  // namespace holm
