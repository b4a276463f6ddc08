#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "stream/workshop.hpp"

namespace holm {

using stream::Task;

Params describe(StreamParams& params) {
  return {
      {"workers", &params.workers, "Threads that make chunks. With none, polling does.", "", 0,
       1024},
      {"work", &params.work, "Without workers, the stages that one poll makes.", "", 1, 1'000'000},
      {"most-waiting", &params.most_waiting,
       "Workers rest while this many stages wait to be polled.", "", 1, 1'000'000}};
}

class Streamer::State {
 public:
  State(StreamSource source, const StreamParams& params)
      : source_(std::move(source)), workshop_(source_, params) {}

  std::vector<StreamEvent> poll(std::span<const Spot> viewpoints) {
    std::vector<StreamEvent> events;
    if (moved_to(viewpoints)) {
      viewpoints_.assign(viewpoints.begin(), viewpoints.end());
      free_far(events);
      stale_ = true;
    }
    if (stale_) {
      std::vector<Task> tasks = plan();
      stale_ = !workshop_.replace_queue(tasks);
    }
    for (stream::Job& job : workshop_.collect()) {
      take(job, events);
    }
    // Events are never lost: a failure waits for a call that has none.
    if (failure_ && events.empty()) {
      stale_ = true;
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    return events;
  }

  [[nodiscard]] bool settled() const { return !stale_ && !failure_ && missing_.empty(); }

 private:
  /// Plans look this far past each view, and hold until a viewpoint has moved as far.
  [[nodiscard]] double slack() const { return source_.side / 16; }

  [[nodiscard]] bool moved_to(std::span<const Spot> viewpoints) const {
    if (!std::ranges::all_of(viewpoints,
                             [](Spot spot) { return std::isfinite(spot.x + spot.z); })) {
      fail("A viewpoint is not a number.");
    }
    return !std::ranges::equal(viewpoints, viewpoints_, [&](Spot now, Spot then) {
      return std::abs(now.x - then.x) + std::abs(now.z - then.z) <= slack();
    });
  }

  [[nodiscard]] double distance_to(ChunkKey chunk) const {
    double least = HUGE_VAL;
    for (const Spot& spot : viewpoints_) {
      const auto outside = [&](double at, std::int32_t index) {
        return std::max(0.0, std::abs(at - (index + 0.5) * source_.side) - source_.side / 2);
      };
      const double east = outside(spot.x, chunk.x);
      const double south = outside(spot.z, chunk.z);
      least = std::min(least, std::sqrt(east * east + south * south));
    }
    return least;
  }

  [[nodiscard]] bool is_far(Task task) const {
    return distance_to(task.chunk) > source_.views[task.stage] + source_.side / 4;
  }

  void free_far(std::vector<StreamEvent>& events) {
    std::erase_if(given_, [&](Task task) {
      const bool far = is_far(task);
      if (far) {
        events.push_back({task.chunk, task.stage, {}});
      }
      return far;
    });
    std::ranges::reverse(events);
  }

  /// All that is wanted and has not been handed over, with the nearest last.
  std::vector<Task> plan() {
    missing_.clear();
    std::vector<std::pair<double, Task>> wanted;
    for (const Spot& spot : viewpoints_) {
      const auto corner = [&](double reach) {
        const auto index = [&](double at, std::int32_t least, std::int32_t most) {
          return static_cast<std::int32_t>(
              std::clamp<double>(std::floor((at + reach) / source_.side), least, most));
        };
        const auto [first, last] = source_.bounds;
        return ChunkKey{index(spot.x, first.x, last.x), index(spot.z, first.z, last.z)};
      };
      const ChunkRange near{corner(-source_.views.front() - slack()),
                            corner(source_.views.front() + slack())};
      for (std::int64_t index = 0; index < near.count(); ++index) {
        const double distance = distance_to(near.at(index));
        for (Task task{near.at(index), 0}; task.stage < source_.views.size(); ++task.stage) {
          if (distance <= source_.views[task.stage] + slack() && !given_.contains(task) &&
              missing_.insert(task).second) {
            wanted.emplace_back(distance, task);
          }
        }
      }
    }
    std::ranges::sort(wanted, std::greater());
    std::vector<Task> tasks(wanted.size());
    std::ranges::transform(wanted, tasks.begin(), [](const auto& one) { return one.second; });
    return tasks;
  }

  void take(stream::Job& job, std::vector<StreamEvent>& events) {
    const Task task{job.event.chunk, job.event.stage};
    if (job.failure) {
      failure_ = job.failure;
    } else if (is_far(task)) {
      return;
    } else if (task.stage > 0 && !given_.contains({task.chunk, 0})) {
      // Its first stage was dropped while the viewpoints were away.
      stale_ = true;
    } else if (given_.insert(task).second) {
      missing_.erase(task);
      events.push_back(std::move(job.event));
    }
  }

  StreamSource source_;
  std::vector<Spot> viewpoints_;
  std::set<Task> given_;
  std::set<Task> missing_;
  bool stale_ = false;
  std::exception_ptr failure_;
  stream::Workshop workshop_;
};

Streamer::Streamer(StreamSource source, const StreamParams& params) {
  constexpr double kFarthest = 256;
  check_params(params);
  const auto in_reach = [&](double view) { return view >= 0 && view <= kFarthest * source.side; };
  if (source.side <= 0 || source.views.empty() || !std::ranges::all_of(source.views, in_reach) ||
      source.bounds.columns() < 1 || source.bounds.rows() < 1) {
    fail("Streaming needs chunks, and views of 0 to {} chunks.", kFarthest);
  }
  source.views.front() = std::ranges::max(source.views);
  state_ = std::make_unique<State>(std::move(source), params);
}

Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

std::vector<StreamEvent> Streamer::poll(std::span<const Spot> viewpoints) {
  return state_->poll(viewpoints);
}

bool Streamer::settled() const { return state_->settled(); }

}  // namespace holm
