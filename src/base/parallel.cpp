#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace holm {
namespace {

class OrderedRun {
 public:
  OrderedRun(std::uint64_t count, const std::function<Sequel(std::uint64_t)>& task)
      : count_(count), task_(&task) {}

  void work() {
    while (!stopped_) {
      const std::uint64_t index = next_task_++;
      if (index >= count_) {
        return;
      }
      finish(index, attempt(index));
    }
  }

  void rethrow() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  Sequel attempt(std::uint64_t index) {
    try {
      return (*task_)(index);
    } catch (...) {
      stopped_ = true;
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  }

  void finish(std::uint64_t index, Sequel sequel) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(index, std::move(sequel));
    while (!failure_ && !waiting_.empty() && waiting_.begin()->first == next_sequel_) {
      const auto due = waiting_.extract(waiting_.begin());
      ++next_sequel_;
      try {
        if (due.mapped()) {
          due.mapped()();
        }
      } catch (...) {
        stopped_ = true;
        failure_ = std::current_exception();
      }
    }
  }

  std::uint64_t count_;
  const std::function<Sequel(std::uint64_t)>* task_;
  std::atomic<std::uint64_t> next_task_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::uint64_t next_sequel_ = 0;
  std::map<std::uint64_t, Sequel> waiting_;
  std::exception_ptr failure_;
};

}  // namespace

int thread_count(int threads) {
  return threads > 0 ? threads : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_in_order(std::uint64_t count, int threads,
                  const std::function<Sequel(std::uint64_t)>& task) {
  OrderedRun run(count, task);
  {
    const std::uint64_t workers =
        std::min(count, static_cast<std::uint64_t>(thread_count(threads)));
    std::vector<std::jthread> others;
    for (std::uint64_t worker = 1; worker < workers; ++worker) {
      others.emplace_back([&run] { run.work(); });
    }
    run.work();
  }
  run.rethrow();
}

void run_each(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  if (threads == 1 || count == 1) {
    for (std::size_t index = 0; index < count; ++index) {
      task(index);
    }
    return;
  }
  run_in_order(count, threads, [&](std::uint64_t index) {
    task(static_cast<std::size_t>(index));
    return Sequel();
  });
}

}  // namespace holm
