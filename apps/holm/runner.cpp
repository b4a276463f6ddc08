#include "runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "report_text.hpp"
#include "signals.hpp"

namespace holm::cli {
namespace {

/// Thrown to stop the remaining tasks.
struct Interrupted : std::exception {};

void check_jobs(std::span<const Job> jobs, const Common& common, Console& console) {
  constexpr std::size_t kMostNotes = 8;
  std::set<std::string> notes;
  for (const Job& job : jobs) {
    for (const std::string& note : check_job(job, common.overwrite_input)) {
      if (notes.insert(note).second && notes.size() <= kMostNotes) {
        console.say(fmt::format("Note: {}{}{}", job.label, job.label.empty() ? "" : ": ", note));
      }
    }
  }
  if (notes.size() > kMostNotes) {
    console.say(fmt::format("And {} more notes.", notes.size() - kMostNotes));
  }
}

/// No more threads than keep all their solves together within the memory limit.
int threads_for(std::span<const Job> jobs, int asked) {
  auto threads = static_cast<std::uint64_t>(thread_count(asked));
  for (const Job& job : jobs) {
    threads = std::min(threads, job.maker->most_at_once());
  }
  return std::max(1, static_cast<int>(threads));
}

/// Prints each report, and sums up a list.
class Tally {
 public:
  Tally(const Common& common, Console& console) : json_(common.json), console_(&console) {}

  void add(const Job& job, const Report& report) {
    if (json_) {
      console_->print(json_line(job, report));
    }
    constexpr std::size_t kMostRejections = 30;
    for (std::size_t index = 0; !json_ && index < report.rejections.size(); ++index) {
      if (index == kMostRejections) {
        console_->say(
            fmt::format("And {} more; --json lists all.", report.rejections.size() - index));
        break;
      }
      console_->say(fmt::format("Seed {}, {}", report.seed, report.rejections[index].explanation));
    }
    if (const std::string message = message_line(job, report); !message.empty()) {
      console_->say(message);
    }
    for (const std::string& remark : json_ ? std::vector<std::string>() : report.remarks) {
      console_->say(remark);
    }
    const auto metric = [&](std::string_view name) {
      const auto found = std::ranges::find(report.metrics, name, &Metric::name);
      return found == report.metrics.end() ? 0 : found->value;
    };
    if (metric("tiles_used") == 1 && metric("tiles") > 1 && metric("cells") > 1 &&
        !std::exchange(said_plain_, true)) {
      console_->say(
          fmt::format("Note: seed {} repeats a single tile. The rules may leave no other way; for "
                      "a sample, try a smaller --n.",
                      report.seed));
    }
    ++(report.ok ? made_ : failed_);
    if (!report.ok && !job.label.empty()) {
      const bool proved = report.status == Status::kImpossible;
      const std::string line = fmt::format("{}: {}", proved ? "No solution" : "Gave up", job.label);
      if (std::ranges::count(failures_, line) == 0) {
        failures_.push_back(line);
      }
    }
  }

  bool finish() {
    if (made_ + failed_ > 1 && (!json_ || failed_ > 0)) {
      console_->say(fmt::format("Made {} of {} results.", made_, made_ + failed_));
    }
    for (const std::string& line : failures_) {
      console_->say(line);
    }
    return failed_ == 0;
  }

 private:
  bool json_;
  bool said_plain_ = false;
  Console* console_;
  std::uint64_t made_ = 0;
  std::uint64_t failed_ = 0;
  std::vector<std::string> failures_;
};

}  // namespace

bool run_jobs(std::vector<Job> jobs, const Common& common) {
  const std::atomic<bool>& cancel = catch_signals();
  // Task numbers run through the seeds of one job after another.
  std::vector<std::uint64_t> ends;
  for (Job& job : jobs) {
    job.count = common.count ? static_cast<std::uint64_t>(*common.count) : job.count;
    job.verify = common.verify;
    ends.push_back((ends.empty() ? 0 : ends.back()) + job.count);
  }
  Console console;
  check_jobs(jobs, common, console);
  Tally tally(common, console);
  const int threads = threads_for(jobs, common.threads);
  // Threads that have no result of their own to make help with the others'.
  const auto at_once = static_cast<int>(std::min(ends.back(), static_cast<std::uint64_t>(threads)));
  const int threads_each = thread_count(common.threads) / at_once;
  const auto task = [&](std::uint64_t number) -> Sequel {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(ends, number) - ends.begin());
    const Job& job = jobs[index];
    Control control{&cancel, {}, threads_each};
    if (console.shows_progress()) {
      control.progress = [&, before = 0.0](double share) mutable {
        // Small steps are saved up, so that the console's lock and clock stay out of the solve.
        if (std::abs(share - before) >= 0.005 || share == 1) {
          console.advance((share - std::exchange(before, share)) /
                          static_cast<double>(ends.back()));
        }
      };
    }
    Report report = run_job(job, job.first_seed + (number + job.count - ends[index]), control);
    if (cancel) {
      throw Interrupted();
    }
    control.report(1);
    return [&tally, &job, finished = std::move(report)] { tally.add(job, finished); };
  };
  try {
    run_in_order(ends.back(), threads, task);
  } catch (const Interrupted&) {
    return false;
  }
  return tally.finish();
}

bool run_pipeline(const std::shared_ptr<const Pipeline>& pipeline, const Path& input,
                  const Common& common, const Path& also_read) {
  Job job{"", pipeline, common.seed, 1, common.outputs, pipeline->files()};
  job.inputs.push_back(also_read);
  // Through the absolute path, so that a folder named "tiles/" or "." has a name too.
  const std::string stem =
      (std::filesystem::absolute(input) / "").lexically_normal().parent_path().stem().string();
  const bool tiled_json =
      std::ranges::count(names(".tmj", ".tsj", ".json"), extension_of(input)) > 0;
  for (const std::string_view extension : common.outputs.empty() && !common.json
                                              ? pipeline->usual_extensions()
                                              : std::vector<std::string_view>()) {
    job.outputs.push_back(fmt::format("{}={}-{{seed}}{}", pipeline->parts().front().name, stem,
                                      extension == ".tmx" && tiled_json ? ".tmj" : extension));
  }
  return run_jobs({job}, common);
}

}  // namespace holm::cli
