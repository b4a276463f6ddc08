// Scatter, noise and forests, on one thread unless a row says otherwise.

#include <fmt/format.h>

#include <numbers>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "holm/forest_io.hpp"
#include "holm/noise.hpp"
#include "holm/verify.hpp"
#include "peers.hpp"
#include "support/woods.hpp"
#include "table.hpp"

namespace holm::bench {
namespace {

std::string hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

void check(const std::optional<std::string>& fault) {
  if (fault) {
    fail("{}", *fault);
  }
}

/// Peers are compared by the time for a point.
std::string by_the_point(const std::vector<Answer>& answers, double milliseconds, double points,
                         double side) {
  std::vector<std::string> parts;
  parts.reserve(answers.size());
  for (const Answer& answer : answers) {
    parts.push_back(fmt::format(
        "{} at {:.2f}: {} times", answer.peer, answer.count * std::numbers::pi / 4 / side / side,
        figure(answer.milliseconds / answer.count / (milliseconds / points))));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<Answer> scatter_peers(double side) {
  return ask_peers("scatter", {fmt::format("{}", side), "1", side < 100 ? "2000" : "1"});
}

void scatter_row(double side, double looseness) {
  const ScatterParams params{{side}, {}, 1, {}, looseness};
  double points = 0;
  double runs = 0;
  const double each = mean_milliseconds([&](std::uint64_t seed) {
    points += static_cast<double>(scatter(params, {}, seed).size());
    ++runs;
  });
  points /= runs;
  const std::vector<Spot> first = scatter(params, {}, 1);
  check(find_fault(first, 1));
  print_row({fmt::format("Scatter, {:.0f} points at density {:.2f}", points,
                         points * std::numbers::pi / 4 / side / side),
             figure(each), by_the_point(scatter_peers(side), each, points, side),
             hex(hash_of(first))});
}

void noise_row(int octaves) {
  Raster raster(1024, 1024);
  const double each =
      mean_milliseconds([&](std::uint64_t seed) { fill_with_noise(raster, {seed, 64, octaves}); });
  fill_with_noise(raster, {1, 64, octaves});
  print_row({fmt::format("Noise, 1024x1024, {} of wavelength 64",
                         octaves == 1 ? "1 octave" : "4 octaves"),
             figure(each),
             against(ask_peers("noise", {"1024", std::to_string(octaves), "100"}), each),
             hex(hash_of(raster.values))});
}

}  // namespace

void compare_forests() {
  print_head({"Case", "ms", "Peers", "Hash"});
  scatter_row(17, ScatterParams().looseness);
  scatter_row(1100, ScatterParams().looseness);
  noise_row(1);
  noise_row(4);

  const auto along = [](std::uint64_t run) {
    return ChunkKey{static_cast<std::int32_t>(7 * run), 0};
  };
  const Forest trees(testing::one_layer(250));
  const double layer =
      mean_milliseconds([&](std::uint64_t run) { (void)trees.plants(1, along(run), 0); });
  print_row({"A chunk of 250 trees, with mixed radii and seams", figure(layer),
             by_the_point(scatter_peers(17), layer, 250, 17),
             hex(hash(trees.plants(1, {0, 0}, 0)))});

  const Forest forest(load_forest().recipe);
  const StreamSource source = forest.source(1);
  print_row({"A whole chunk, streamed: ground and four layers",
             figure(mean_milliseconds([&](std::uint64_t run) {
               for (std::size_t stage = 0; stage < source.views.size(); ++stage) {
                 source.make(along(run), stage);
               }
             })),
             "", ""});
  const ChunkRange world{{-60, -60}, {59, 59}};
  print_row({"The ground of 14,400 chunks",
             figure(14'400 * mean_milliseconds([&](std::uint64_t run) {
                      (void)forest.ground(1,
                                          world.at(static_cast<std::int64_t>(run * 37 % 14'400)));
                    })),
             "", ""});
  for (const int threads : {1, 2}) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Plant> plants = forest.plants(1, world, {nullptr, {}, threads});
    const double all = milliseconds_since(start);
    check(threads == 1 ? find_fault(plants) : std::nullopt);
    print_row({fmt::format("Their {} plants{}", plants.size(), threads > 1 ? ", 2 threads" : ""),
               figure(all), "", hex(hash(plants))});
  }
}

}  // namespace holm::bench
