#include "stream/workshop.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace holm::stream {

Workshop::Workshop(const StreamSource& source, const StreamParams& params)
    : source_(&source), params_(params) {
  workers_.reserve(static_cast<std::size_t>(params.workers));
  // Each stops when its thread is destroyed, even if a later one fails to start.
  for (int worker = 0; worker < params.workers; ++worker) {
    workers_.emplace_back([this](const std::stop_token& stop) {
      std::unique_lock lock(mutex_);
      while (wake_.wait(lock, stop, [this] { return has_work(); }) && !stop.stop_requested()) {
        do_one(lock);
      }
    });
  }
}

bool Workshop::has_work() const {
  return !queue_.empty() && std::cmp_less(begun_.size(), params_.most_waiting);
}

void Workshop::do_one(std::unique_lock<std::mutex>& lock) {
  // Adding and removing other jobs at the ends of a deque leaves this one where it is.
  Job& job = begun_.emplace_back(Job{{queue_.back().chunk, queue_.back().stage, {}}});
  queue_.pop_back();
  lock.unlock();
  const auto start = std::chrono::steady_clock::now();
  try {
    job.event.content = source_->make(job.event.chunk, job.event.stage);
  } catch (...) {
    job.failure = std::current_exception();
  }
  job.event.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  lock.lock();
  job.done = true;
}

bool Workshop::replace_queue(std::vector<Task>& tasks) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) {
    return false;
  }
  std::vector<Task> in_hand(begun_.size());
  std::ranges::transform(begun_, in_hand.begin(),
                         [](const Job& job) { return Task{job.event.chunk, job.event.stage}; });
  std::ranges::sort(in_hand);
  std::erase_if(tasks, [&](const Task& task) { return std::ranges::binary_search(in_hand, task); });
  queue_.swap(tasks);
  wake_.notify_all();
  return true;
}

std::vector<Job> Workshop::collect() {
  std::unique_lock lock(mutex_, std::try_to_lock);
  std::vector<Job> finished;
  for (int turn = 0; lock && workers_.empty() && turn < params_.work && has_work(); ++turn) {
    do_one(lock);
  }
  for (; lock && !begun_.empty() && begun_.front().done; begun_.pop_front()) {
    finished.push_back(std::move(begun_.front()));
  }
  if (!finished.empty()) {
    wake_.notify_all();
  }
  return finished;
}

}  // namespace holm::stream
