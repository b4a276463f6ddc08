#include "survey/survey.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

using Clock = std::chrono::steady_clock;

/// The named tiles of a result's maps, whatever their orientation.
class TileIndex {
 public:
  std::string used_in(const Made& made) {
    std::call_once(once_, [&] { learn(made); });
    std::string used(tiles_.size(), '0');
    for (std::size_t index = 0; const auto& [step, map] : made.maps) {
      const std::vector<std::size_t>& positions = positions_[index++];
      for (const std::uint32_t entry : map->cells) {
        // A varied parameter may have given more tiles than the first result had.
        if (entry < positions.size()) {
          used[positions[entry]] = '1';
        }
      }
    }
    return used;
  }

  /// Only once `used_in` has returned.
  [[nodiscard]] std::span<const SurveyTile> tiles() const { return tiles_; }

 private:
  void learn(const Made& made) {
    std::map<SurveyTile, std::size_t> known;
    for (const auto& [step, map] : made.maps) {
      std::vector<std::size_t>& positions = positions_.emplace_back();
      for (const Legend::Entry& entry : map->legend->entries) {
        const auto [found, is_new] = known.try_emplace({step, entry.name}, tiles_.size());
        if (is_new) {
          tiles_.push_back(found->first);
        }
        positions.push_back(found->second);
      }
    }
  }

  std::once_flag once_;
  std::vector<SurveyTile> tiles_;
  /// For each map and each entry of its legend.
  std::vector<std::vector<std::size_t>> positions_;
};

SurveyRun run_of(std::uint64_t seed, Made made, bool verify, TileIndex& index) {
  Report& report = made.report;
  SurveyRun run{static_cast<std::int64_t>(seed), report.ok, report.milliseconds};
  for (const Report::Rejection& rejection : report.rejections) {
    ++run.rejections[rejection.cause];
  }
  if (!report.ok) {
    run.reason = to_string(report.status);
    run.cause = report.cause;
    run.message = report.explanation;
    return run;
  }
  if (const std::optional<std::string> fault = verify ? made.find_fault() : std::nullopt) {
    throw std::logic_error(fmt::format("Seed {} gave an invalid result. {}", seed, *fault));
  }
  run.hash = fmt::format("{:016x}", report.hash);
  run.metrics.reserve(report.metrics.size());
  for (Metric& metric : report.metrics) {
    run.metrics.emplace_back(std::move(metric.name), metric.value);
  }
  run.print = made.print();
  run.tiles = index.used_in(made);
  return run;
}

}  // namespace

Seeds parse_seeds(std::string_view text, std::string_view shard) {
  constexpr std::int64_t kMostSeeds = 10'000'000;
  const std::size_t dots = text.find("..");
  const bool counted = dots == std::string_view::npos;
  const std::int64_t first =
      counted ? 1 : parse_number<std::int64_t>(text.substr(0, dots)).value_or(-1);
  const std::int64_t last =
      parse_number<std::int64_t>(counted ? text : text.substr(dots + 2)).value_or(-1);
  if (first < 0 || last < first || last - first >= kMostSeeds) {
    fail("--seeds: \"{}\" is not FIRST..LAST, with at most {} seeds under 2^63.", text, kMostSeeds);
  }
  return {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(last), parse_shard(shard)};
}

SurveyIdentity identity_of(const RecipeText& text, const Pipeline& pipeline) {
  std::uint64_t sum = hash(text);
  for (const Path& path : pipeline.files()) {
    if (std::error_code error; path != text.path && std::filesystem::is_regular_file(path, error)) {
      sum = hash_of(read_file(path), sum);
    }
  }
  return {text.path.filename().string(), fmt::format("{:016x}", sum), HOLM_VERSION};
}

std::uint64_t survey(const Maker& maker, const Seeds& seeds, bool verify, SurveyStore& store,
                     const Control& control) {
  const std::vector<std::int64_t> done = store.seeds(seeds);
  std::vector<std::uint64_t> left;
  for (std::uint64_t seed = seeds.first + seeds.shard.index; seed <= seeds.last;
       seed += seeds.shard.count) {
    if (!std::ranges::binary_search(done, static_cast<std::int64_t>(seed))) {
      left.push_back(seed);
    }
  }
  const int threads = static_cast<int>(std::clamp<std::uint64_t>(
      maker.most_at_once(), 1, static_cast<std::uint64_t>(thread_count(control.threads))));
  const Control each{control.cancel, {}, thread_count(control.threads) / threads};
  TileIndex index;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::size_t stored = 0;
  std::mutex storing;
  // Each thread takes the next seed and stores its own runs, so that none waits for another.
  const auto work = [&] {
    constexpr std::size_t kMostHeld = 4096;
    std::vector<SurveyRun> runs;
    for (bool more = true; more; runs.clear()) {
      for (const auto due = Clock::now() + std::chrono::seconds(1);
           more && Clock::now() < due && runs.size() < kMostHeld;) {
        const std::size_t turn = next++;
        Made made = turn < left.size() && !failed ? maker.make(left[turn], each) : Made();
        more = made.report.status != Status::kRunning && !control.cancelled();
        if (more) {
          runs.push_back(run_of(left[turn], std::move(made), verify, index));
        }
      }
      const std::scoped_lock lock(storing);
      store.add(runs, std::ranges::any_of(runs, &SurveyRun::ok) ? index.tiles()
                                                                : std::span<const SurveyTile>());
      stored += runs.size();
      control.report(static_cast<double>(stored) / static_cast<double>(left.size()));
    }
  };
  run_each(std::min(left.size(), static_cast<std::size_t>(threads)), threads,
           [&](std::size_t /*worker*/) {
             try {
               work();
             } catch (...) {
               failed = true;
               throw;
             }
           });
  return stored;
}

}  // namespace holm
