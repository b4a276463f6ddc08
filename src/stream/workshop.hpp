#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "holm/stream.hpp"

namespace holm::stream {

struct Task {
  ChunkKey chunk;
  std::size_t stage;

  auto operator<=>(const Task&) const = default;
};

struct Job {
  StreamEvent event;
  std::exception_ptr failure{};
  bool done = false;
};

/// The workers and their queue. No call but the destructor waits: where a worker holds the lock, it
/// does nothing and says so.
class Workshop {
 public:
  Workshop(const StreamSource& source, const StreamParams& params);
  Workshop(const Workshop&) = delete;
  Workshop(Workshop&&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  Workshop& operator=(Workshop&&) = delete;
  ~Workshop() = default;

  /// Takes `tasks` in place of those not yet begun. The last is the first to be done.
  bool replace_queue(std::vector<Task>& tasks);

  /// The finished jobs, in the order in which they were begun.
  std::vector<Job> collect();

 private:
  /// The lock is held, but for while the job is made.
  void do_one(std::unique_lock<std::mutex>& lock);
  [[nodiscard]] bool has_work() const;

  const StreamSource* source_;
  StreamParams params_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<Task> queue_;
  std::deque<Job> begun_;

  std::vector<std::jthread> workers_;
};

}  // namespace holm::stream
