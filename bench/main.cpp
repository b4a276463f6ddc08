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
#include "holm/vector_target.hpp"
#include "holm/verify.hpp"
#include "peers.hpp"

namespace holm::bench {
namespace {

constexpr double kSeconds = 2;

void print_row(const std::vector<std::string>& fields) {
  std::cout << fmt::format("| {} |\n", fmt::join(fields, " | ")) << std::flush;
}

void print_head(const std::vector<std::string>& fields) {
  print_row(fields);
  std::vector<std::string> rule(fields.size(), "--:");
  rule.front() = "---";
  print_row(rule);
}

std::string figure(double value) {
  if (!std::isfinite(value)) {
    return "none";
  }
  return value < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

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
    run.timing.milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    if (result.status == Status::kSolved && find_fault(generator.model(), result.map)) {
      fail("Seed {} gave an invalid map.", seed);
    }
    run.timing.valid += result.status == Status::kSolved ? 1 : 0;
    run.first_hash = seed == 1 ? hash(result.map) : run.first_hash;
  }
  return run;
}

void compare_with_peers() {
  const std::vector<Peer> peers =
      find_peers(std::getenv("HOLM_PEERS"));  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::string> head{"Case", "Tiles", "Holm"};
  std::ranges::transform(peers, std::back_inserter(head), &Peer::name);
  head.insert(head.end(), {"Ratio", "Hash"});
  const std::vector<Case> cases = all_cases();
  print_head(head);
  std::vector<double> ratios;
  for (const Case& one : cases) {
    const TileGenerator generator(one.load());
    const Rules& rules = generator.model().rules;
    const Run run = run_holm(generator, one.params(), kSeconds / 2);
    std::vector<std::string> row{fmt::format("{} {}", one.name, one.size),
                                 std::to_string(rules.tiles()), figure(run.timing.per_result())};
    double best = Timing{}.per_result();
    for (const Peer& peer : peers) {
      const Timing timing = peer.run(generator.problem(one.params()).grid, rules, kSeconds);
      row.push_back(figure(timing.per_result()));
      best = timing.honours_weights ? std::min(best, timing.per_result()) : best;
    }
    if (std::isfinite(best)) {
      ratios.push_back(best / run.timing.per_result());
    }
    row.insert(row.end(), {figure(best / run.timing.per_result()),
                           fmt::format("{:08x}", run.first_hash >> 32U)});
    print_row(row);
  }
  double logs = 0;
  for (const double ratio : ratios) {
    logs += std::log(ratio);
  }
  if (!ratios.empty()) {
    std::cout << fmt::format(
        "\nMilliseconds per valid result. Against the best peer that honours weights, over {} "
        "cases: "
        "geometric mean {:.1f}, least {:.1f}.\n",
        ratios.size(), std::exp(logs / static_cast<double>(ratios.size())),
        std::ranges::min(ratios));
  }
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
  } else if (table == "sizes") {
    holm::bench::compare_sizes();
  } else if (table == "mix") {
    holm::bench::compare_mixes();
  } else {
    holm::fail("Usage: holm_bench [peers|sizes|mix [VECTOR_TARGET]]");
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
