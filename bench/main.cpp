// Prints the tables of docs/performance.md.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <set>

#include "base/fail.hpp"
#include "cases.hpp"
#include "cubes.hpp"
#include "holm/vector_target.hpp"
#include "holm/verify.hpp"
#include "peers.hpp"
#include "table.hpp"

namespace holm::bench {
namespace {

constexpr double kSeconds = 2;

struct Run {
  Timing timing;
  std::uint64_t first_hash = 0;
};

/// Through the call that users make, with every result checked outside the clock.
Run run_holm(const TileGenerator& generator, const MapParams& params, double seconds) {
  Run run;
  for (std::uint64_t seed = 1; run.timing.milliseconds < 1000 * seconds; ++seed) {
    const auto start = std::chrono::steady_clock::now();
    const TileResult result = generator.generate(params, seed);
    run.timing.milliseconds += milliseconds_since(start);
    if (result.status == Status::kSolved && find_fault(generator.model(), result.map)) {
      fail("Seed {} gave an invalid map.", seed);
    }
    run.timing.valid += result.status == Status::kSolved ? 1 : 0;
    run.first_hash = seed == 1 ? hash(result.map) : run.first_hash;
  }
  return run;
}

struct CubeRun {
  Timing timing;
  int seeds = 0;
  /// Sums over the seeds.
  double revisions = 0;
  double repairs = 0;
  double rewinds = 0;
};

/// Through `Solver`, with the rules compiled and every result checked outside the clock.
CubeRun run_holm(const Task& task, double seconds) {
  const Problem problem{task.grid, CompiledRules(task.rules), task.pins};
  CubeRun run;
  for (std::uint64_t seed = 1; run.timing.milliseconds < 1000 * seconds; ++seed) {
    const auto start = std::chrono::steady_clock::now();
    Solver solver(problem, {}, seed);
    const bool solved = solver.run() == Status::kSolved;
    const std::vector<Tile> tiles = solved ? solver.tiles() : std::vector<Tile>{};
    run.timing.milliseconds += milliseconds_since(start);
    if (solved && !run.timing.add_result(task, tiles)) {
      fail("Seed {} gave an invalid map.", seed);
    }
    const SolverStats stats = solver.stats();
    ++run.seeds;
    run.revisions += static_cast<double>(stats.revisions);
    run.repairs += static_cast<double>(stats.repairs);
    run.rewinds += static_cast<double>(stats.rewinds);
  }
  return run;
}

/// A table of Holm's times beside those of the peers that answer `probe`. Its last column is the
/// caller's.
class Comparison {
 public:
  Comparison(const Task& probe, const std::string& last)
      : peers_(find_peers(std::getenv("HOLM_PEERS"), probe)) {  // NOLINT(concurrency-mt-unsafe)
    std::vector<std::string> head{"Case", "Tiles", "Holm"};
    std::ranges::transform(peers_, std::back_inserter(head), &Peer::name);
    head.insert(head.end(), {"Ratio", last});
    print_head(head);
  }

  /// Runs the peers, and prints a row that ends with `last(timings)`. Holm's timing is the first.
  void add(const std::string& name, const Task& task, const Timing& own,
           const std::function<std::string(std::span<const Timing>)>& last) {
    std::vector<std::string> row{name, std::to_string(task.rules.tiles()),
                                 figure(own.per_result())};
    std::vector timings{own};
    double best = Timing{}.per_result();
    for (const Peer& peer : peers_) {
      const Timing& timing = timings.emplace_back(peer.run(task, kSeconds));
      row.push_back(figure(timing.per_result()));
      best = timing.honours_weights ? std::min(best, timing.per_result()) : best;
    }
    if (std::isfinite(best)) {
      ratios_.push_back(best / own.per_result());
    }
    row.insert(row.end(), {figure(best / own.per_result()), last(timings)});
    print_row(row);
  }

  void print_summary() const {
    double logs = 0;
    for (const double ratio : ratios_) {
      logs += std::log(ratio);
    }
    if (!ratios_.empty()) {
      std::cout << fmt::format(
          "\nMilliseconds per valid result. Against the best peer that honours weights, over {} "
          "cases: geometric mean {:.1f}, least {:.1f}.\n",
          ratios_.size(), std::exp(logs / static_cast<double>(ratios_.size())),
          std::ranges::min(ratios_));
    }
  }

 private:
  std::vector<Peer> peers_;
  std::vector<double> ratios_;
};

void compare_with_peers() {
  const auto task = [](const TileGenerator& generator, const Case& one) {
    return Task{generator.problem(one.params()).grid, generator.model().rules, {}};
  };
  const std::vector<Case> cases = all_cases();
  Comparison table(task(TileGenerator(cases.front().load()), cases.front()), "Hash");
  for (const Case& one : cases) {
    const TileGenerator generator(one.load());
    const Run run = run_holm(generator, one.params(), kSeconds / 2);
    table.add(
        fmt::format("{} {}", one.name, one.size), task(generator, one), run.timing,
        [&](std::span<const Timing>) { return fmt::format("{:08x}", run.first_hash >> 32U); });
  }
  table.print_summary();
}

void compare_cubes() {
  const std::vector<CubeCase> cases = cube_cases();
  if (cases.empty()) {
    std::cout << "The model synthesis samples are absent, so this table is skipped.\n";
    return;
  }
  Comparison table(cases.front().task, "% not empty, by solver");
  std::vector<std::vector<std::string>> efforts;
  for (const CubeCase& one : cases) {
    const std::string name = fmt::format("{} {}", one.name, to_string(one.task.grid.size()));
    const double cells = one.task.grid.cells();
    const CubeRun run = run_holm(one.task, kSeconds / 2);
    table.add(name, one.task, run.timing, [&](std::span<const Timing> timings) {
      std::vector<std::string> shares;
      for (const Timing& timing : timings) {
        shares.push_back(figure(100 * static_cast<double>(timing.filled) / cells / timing.valid));
      }
      return fmt::format("{}", fmt::join(shares, " / "));
    });
    efforts.push_back({name, std::to_string(run.seeds),
                       std::to_string(run.seeds - run.timing.valid),
                       figure(run.revisions / run.seeds / cells), figure(run.repairs / run.seeds),
                       figure(run.rewinds / run.seeds)});
  }
  table.print_summary();
  std::cout << '\n';
  print_head(
      {"Holm on", "Seeds", "Unsolved", "Revisions a cell", "Repairs a seed", "Rewinds a seed"});
  std::ranges::for_each(efforts, print_row);
}

/// The first, and so the smallest, case of each name.
std::vector<Case> small_cases() {
  std::vector<Case> cases = all_cases();
  std::set<std::string> seen;
  std::erase_if(cases, [&](const Case& one) { return !seen.insert(one.name).second; });
  return cases;
}

void compare_sizes() {
  const std::vector<Case> cases = small_cases();
  print_head({"Case", "ns a cell at 128", "ns a cell at 2048", "Ratio"});
  for (Case one : cases) {
    const TileGenerator generator(one.load());
    const auto per_cell = [&](int size) {
      one.size = size;
      return run_holm(generator, one.params(), kSeconds).timing.per_result() * 1e6 / size / size;
    };
    const double small = per_cell(128);
    const double large = per_cell(2048);
    print_row({one.name, figure(small), figure(large), figure(large / small)});
  }
}

void compare_mixes() {
  const std::vector<Case> cases = small_cases();
  print_head({"Case", "Fewest", "Entropy", "Difference"});
  for (const Case& one : cases) {
    const TileGenerator generator(one.load());
    const std::uint64_t seeds = generator.model().rules.tiles() > 1000 ? 40 : 400;
    const auto distance = [&](Order order) {
      MapParams params = one.params();
      params.solver.order = order;
      double sum = 0;
      for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const std::vector<Metric> metrics = generator.generate(params, seed).metrics;
        const auto found = std::ranges::find(metrics, "weight_distance", &Metric::name);
        sum += found != metrics.end() ? found->value : 1;
      }
      return sum / static_cast<double>(seeds);
    };
    const double fewest = distance(Order::kFewest);
    const double entropy = distance(Order::kEntropy);
    print_row({fmt::format("{} {}", one.name, one.size), fmt::format("{:.3f}", fewest),
               fmt::format("{:.3f}", entropy), fmt::format("{:+.3f}", fewest - entropy)});
  }
}

}  // namespace
}  // namespace holm::bench

int main(int count, char** values) try {
  const std::string_view table = count > 1 ? values[1] : "peers";
  if (count > 2) {
    holm::use_vector_target(values[2]);
  }
  if (table == "peers") {
    holm::bench::compare_with_peers();
  } else if (table == "cubes") {
    holm::bench::compare_cubes();
  } else if (table == "sizes") {
    holm::bench::compare_sizes();
  } else if (table == "mix") {
    holm::bench::compare_mixes();
  } else if (table == "endless") {
    holm::bench::compare_endless();
  } else if (table == "rules") {
    holm::bench::compare_rules();
  } else if (table == "grids") {
    holm::bench::compare_grids();
  } else if (table == "large") {
    holm::bench::compare_large();
  } else if (table == "terrain") {
    holm::bench::compare_terrain();
  } else if (table == "automata") {
    holm::bench::compare_automata();
  } else if (table == "forest") {
    holm::bench::compare_forests();
  } else {
    holm::fail(
        "Usage: holm_bench "
        "[peers|cubes|sizes|mix|rules|grids|endless|large|terrain|automata|forest "
        "[VECTOR_TARGET]]");
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
