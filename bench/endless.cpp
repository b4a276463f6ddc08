// Endless maps beside finite ones, and large maps on one thread and on two.

#include "holm/endless.hpp"

#include <fmt/format.h>

#include "base/fail.hpp"
#include "cases.hpp"
#include "holm/io.hpp"
#include "holm/verify.hpp"
#include "table.hpp"

namespace holm::bench {
namespace {

constexpr std::int64_t kFar = 1'000'000;
constexpr std::array<Origin, 5> kOrigins{
    {{0, 0}, {kFar, kFar}, {-kFar, kFar}, {kFar, -kFar}, {-kFar, -kFar}}};

MapParams of_size(int side) {
  MapParams params;
  params.size = {side};
  return params;
}

/// Sums over results, each of which is checked outside the clock.
struct Sums {
  template <typename Make>
  void add(const TileModel& model, const Make& make) {
    const auto start = std::chrono::steady_clock::now();
    const TileResult result = make();
    milliseconds += milliseconds_since(start);
    if (const auto fault = find_fault(model, result.map)) {
      fail("{}", *fault);
    }
    const auto metric = [&](std::string_view name) {
      const auto found = std::ranges::find(result.metrics, name, &Metric::name);
      return found == result.metrics.end() ? 0 : found->value;
    };
    cells += static_cast<double>(result.map.cells.size());
    blocks += metric("blocks");
    fallbacks += metric("blocks") * metric("fallback_rate");
    last_hash = hash(result.map);
  }

  [[nodiscard]] double per_cell() const { return 1e6 * milliseconds / cells; }

  double milliseconds = 0;
  double cells = 0;
  double blocks = 0;
  double fallbacks = 0;
  std::uint64_t last_hash = 0;
};

void endless_row(const Case& one) {
  constexpr std::uint64_t kSeeds = 10;
  constexpr int kChunk = 32;
  const TileModel model = one.load();
  const int side = model.cube() ? 128 : 256;
  const TileGenerator finite(model);
  const EndlessGenerator windows(model, of_size(side));
  const EndlessGenerator chunks(model, of_size(kChunk));
  Sums plain;
  Sums windowed;
  Sums streamed;
  for (std::uint64_t seed = 1; seed <= kSeeds * kOrigins.size(); ++seed) {
    plain.add(model, [&] { return finite.generate(of_size(side), seed); });
    windowed.add(model, [&] {
      return windows.map(seed).window(kOrigins[seed % kOrigins.size()], on_threads(1));
    });
  }
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    const EndlessMap map = chunks.map(seed);
    const int across = side / kChunk;
    for (std::int64_t chunk = 0; chunk < std::int64_t{4} * across * across; ++chunk) {
      streamed.add(model, [&] {
        return map.window({chunk / across * kChunk, chunk % across * kChunk}, on_threads(1));
      });
    }
  }
  print_row({one.name, figure(plain.per_cell()), figure(windowed.per_cell()),
             figure(windowed.per_cell() / plain.per_cell()),
             figure(streamed.per_cell() / plain.per_cell()),
             fmt::format("{:.0f} of {:.0f}", windowed.fallbacks, windowed.blocks)});
}

void large_row(const Case& one) {
  const TileGenerator generator(one.load());
  const auto run = [&](int side, std::uint64_t seeds, int threads) {
    Sums sums;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      sums.add(generator.model(),
               [&] { return generator.generate(of_size(side), seed, on_threads(threads)); });
    }
    return sums;
  };
  const Sums small = run(128, 200, 1);
  const Sums alone = run(4096, 1, 1);
  const Sums shared = run(4096, 1, 2);
  if (alone.last_hash != shared.last_hash) {
    fail("{} differs on two threads.", one.name);
  }
  print_row({one.name, figure(small.per_cell()), figure(alone.per_cell()),
             figure(alone.per_cell() / small.per_cell()),
             figure(alone.milliseconds / shared.milliseconds),
             fmt::format("{:08x}", alone.last_hash >> 32U)});
}

/// The tile sets, and one sample.
std::vector<Case> flat_cases() {
  std::vector<Case> cases = all_cases();
  std::erase_if(cases, [](const Case& one) {
    return one.periodic ? one.name != "Rooms" && one.name != "dungeon" : one.size != 256;
  });
  return cases;
}

}  // namespace

void compare_endless() {
  std::vector<Case> cases = flat_cases();
  cases.push_back({"Island kit", 0, false, [] { return load_own_kit(); }});
  print_head({"Case", "Finite", "Window", "Ratio", "Ratio in chunks", "Blocks that fall back"});
  std::ranges::for_each(cases, endless_row);
}

void compare_large() {
  const std::vector<Case> cases = flat_cases();
  print_head({"Case", "At 128", "At 4096", "Ratio", "Speed on two threads", "Hash"});
  std::ranges::for_each(cases, large_row);
}

}  // namespace holm::bench
