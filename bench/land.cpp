// Terrain and automata, on one thread unless a row says otherwise.

#include <fmt/format.h>

#include <fstream>

#include "automata/soup.hpp"
#include "base/fail.hpp"
#include "formats/writers.hpp"
#include "holm/verify.hpp"
#include "peers.hpp"
#include "table.hpp"

namespace holm::bench {
namespace {

void terrain_row(std::string_view name, int side, bool erosion, int threads) {
  TerrainParams params;
  params.size = {side, side, 0};
  if (!erosion) {
    params.hydraulic = params.thermal = 0;
  }
  const TerrainGenerator generator(params);
  const double each = mean_milliseconds(
      [&](std::uint64_t seed) { (void)generator.generate(seed, on_threads(threads)); });
  const Terrain first = generator.generate(1);
  if (const auto fault = find_fault(first, generator.params().land)) {
    fail("{}", *fault);
  }
  print_row({fmt::format("{} {}", name, side), figure(each), figure(each * 1e6 / side / side),
             side == 512 ? against(ask_peers("terrain", {"512", "1"}), each) : "",
             fmt::format("{:016x}", hash(first))});
}

/// `kind` names the peers, which have dead edges.
void rule_row(std::string_view text, int side, std::optional<Edges> edges, std::string_view kind,
              int threads = 1) {
  constexpr std::uint64_t kSteps = 1000;
  const BitGrid soup = automata::random_cells({1, 0.5}, {0, 0, side, side});
  Pattern start{Plane(soup), parse_rule(text), {}};
  if (edges) {
    start.bounds = {{0, 0, side, side}, *edges};
  }
  Pattern pattern;
  const double each = mean_milliseconds([&](std::uint64_t) {
    pattern = start;
    advance(pattern, kSteps, on_threads(threads));
  });
  std::vector<std::string> arguments{std::to_string(kSteps)};
  if (kind == "rule") {
    arguments.emplace_back(text);
  }
  const std::vector<Answer> answers = ask_peers(kind, arguments, [&](const Path& path) {
    write_file(path, {}, [&](AtomicFile& file) { write_rows(soup, {'.', 'O'}, "", file); });
  });
  for (const Answer& answer : answers) {
    if (edges == Edges::kDead && answer.count != static_cast<double>(pattern.cells.population())) {
      fail("{} and Holm differ on the population.", answer.peer);
    }
  }
  print_row(
      {fmt::format("{} {}, {}{}", text, side,
                   edges ? std::array{"dead", "live", "wrap"}[static_cast<std::size_t>(*edges)]
                         : "no bounds",
                   threads > 1 ? ", 2 threads" : ""),
       figure(each), figure(kSteps * 1e-6 * side * side / each), against(answers, each),
       fmt::format("{:016x}", hash(pattern))});
}

}  // namespace

void compare_terrain() {
  print_head({"Case", "ms", "ns a point", "Peer, ms", "Hash"});
  terrain_row("Agents, lakes and rivers", 512, false, 1);
  terrain_row("With erosion", 512, true, 1);
  terrain_row("With erosion", 513, true, 1);
  terrain_row("With erosion", 4097, true, 1);
  terrain_row("With erosion, 2 threads", 4097, true, 2);
  for (const int side : {513, 4097}) {
    CaveParams params;
    params.size = {side, side, 0};
    const CaveGenerator generator(params);
    const double each = mean_milliseconds(
        [&](std::uint64_t seed) { (void)generator.generate(seed, on_threads(1)); });
    print_row({fmt::format("Cave {}", side), figure(each), figure(each * 1e6 / side / side), "",
               fmt::format("{:016x}", hash(generator.generate(1)))});
  }
}

void compare_automata() {
  print_head({"Case", "ms", "G cells/s", "Peer, ms", "Hash"});
  rule_row("B3/S23", 1024, Edges::kDead, "life");
  rule_row("B3/S23", 1024, Edges::kWrap, "none");
  rule_row("B3/S23", 1024, std::nullopt, "none");
  rule_row("B5678/S45678", 1024, Edges::kDead, "rule");
  rule_row("B3678/S34678", 1024, Edges::kDead, "rule");
  rule_row("B3/S23", 513, Edges::kDead, "none");
  rule_row("B3/S23", 4097, Edges::kDead, "none");
  rule_row("B3/S23", 4097, Edges::kDead, "none", 2);
}

}  // namespace holm::bench
