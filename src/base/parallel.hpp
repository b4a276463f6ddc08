#pragma once

#include <cstdint>
#include <functional>

namespace holm {

/// What a task leaves to be done in order, such as printing its result.
using Sequel = std::function<void()>;

/// Runs `task(0)` to `task(count - 1)` on `threads` threads (0: one a core), and their sequels
/// one at a time in the order of the indices. After an exception no further task starts, and the
/// exception of the lowest index is thrown once the earlier sequels have run.
void run_in_order(std::uint64_t count, int threads,
                  const std::function<Sequel(std::uint64_t)>& task);

/// Runs `task(0)` to `task(count - 1)` in any order, on up to `threads` threads.
void run_each(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

/// `threads`, or 1 for work of so few nanoseconds that starting a thread would cost more.
inline int threads_worth(double nanoseconds, int threads) {
  return nanoseconds < 3e5 ? 1 : threads;
}

/// `threads`, or the number of cores if that is 0.
int thread_count(int threads);

}  // namespace holm
