#include "peers.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iterator>
#include <sstream>
#include <thread>

#include "base/fail.hpp"
#include "holm/verify.hpp"
#include "support/plain_solver.hpp"

namespace holm::bench {
namespace {

using Path = std::filesystem::path;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

void write_problem(const Path& path, const Grid& grid, const Rules& rules) {
  std::ofstream file(path);
  const bool wraps = grid.link(0, 1).cell != kNoCell;
  file << fmt::format("holm-bench 1\n{} {} {:d}\n{}\n{}\n", grid.size().width, grid.size().height,
                      wraps, rules.tiles(), fmt::join(rules.weights, " "));
  for (const std::uint32_t direction : {0U, 2U}) {
    for (Tile tile = 0; tile < rules.tiles(); ++tile) {
      const std::span<const Tile> neighbours = rules.neighbours(tile, direction);
      file << fmt::format("{} {}\n", neighbours.size(), fmt::join(neighbours, " "));
    }
  }
}

/// Runs a program with its standard output in a file, and kills it after `limit`.
void run_program(std::vector<std::string> words, const Path& output, Seconds limit) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    fail("{} cannot be run.", words.front());
  }
  for (const auto end = Clock::now() + limit; waitpid(child, nullptr, WNOHANG) == 0;) {
    if (Clock::now() > end) {
      kill(child, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Timing run_peer(const Path& program, const Grid& grid, const Rules& rules, double seconds) {
  std::string folder = (std::filesystem::temp_directory_path() / "holm-bench-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) {
    fail("{} cannot be made.", folder);
  }
  write_problem(folder + "/problem", grid, rules);
  run_program({program.string(), folder + "/problem", std::to_string(seconds)}, folder + "/output",
              Seconds(10 + 3 * seconds));
  Timing timing;
  std::ifstream output(folder + "/output");
  std::string line;
  std::getline(output, line);
  timing.honours_weights = line != "weights no";
  while (std::getline(output, line)) {
    std::istringstream fields(line);
    double milliseconds = 0;
    fields >> milliseconds;
    const std::vector<Tile> tiles(std::istream_iterator<Tile>(fields), {});
    timing.milliseconds += milliseconds;
    timing.valid += find_fault(grid, rules, tiles) ? 0 : 1;
  }
  std::filesystem::remove_all(folder);
  return timing;
}

Timing run_plain(const Grid& grid, const Rules& rules, double seconds) {
  Timing timing;
  for (std::uint64_t seed = 1; timing.milliseconds < 1000 * seconds; ++seed) {
    const auto start = Clock::now();
    const auto tiles = plain::solve(grid, rules, seed);
    timing.milliseconds += 1000 * Seconds(Clock::now() - start).count();
    timing.valid += tiles && !find_fault(grid, rules, *tiles) ? 1 : 0;
  }
  return timing;
}

}  // namespace

std::vector<Peer> find_peers(const char* folder) {
  if (folder == nullptr) {
    return {{"plain", run_plain}};
  }
  std::vector<Peer> peers;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.is_regular_file() && access(entry.path().c_str(), X_OK) == 0) {
      peers.push_back({entry.path().filename().string(), std::bind_front(run_peer, entry.path())});
    }
  }
  std::ranges::sort(peers, {}, &Peer::name);
  return peers;
}

}  // namespace holm::bench
