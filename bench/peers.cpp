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
#include "table.hpp"

namespace holm::bench {
namespace {

using Path = std::filesystem::path;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

void write_list(std::ostream& file, std::span<const std::uint32_t> list) {
  file << fmt::format("{} {}\n", list.size(), fmt::join(list, " "));
}

/// Version 1 for a square grid, and version 2 for a cube grid.
void write_problem(const Path& path, const Task& task) {
  const auto& [grid, rules, pins] = task;
  const Size size = grid.size();
  std::ofstream file(path);
  if (task.is_cube()) {
    file << fmt::format("holm-bench 2\n{} {} {}\n", size.width, size.height, size.depth);
  } else {
    const bool wraps = grid.link(0, 1).cell != kNoCell;
    file << fmt::format("holm-bench 1\n{} {} {:d}\n", size.width, size.height, wraps);
  }
  file << fmt::format("{}\n{}\n", rules.tiles(), fmt::join(rules.weights, " "));
  for (std::uint32_t direction = 0; direction < grid.directions(); direction += 2) {
    for (Tile tile = 0; tile < rules.tiles(); ++tile) {
      write_list(file, rules.neighbours(tile, direction));
    }
  }
  if (task.is_cube()) {
    file << pins.size() << '\n';
    for (const Pin& pin : pins) {
      write_list(file, pin.cells);
      write_list(file, pin.tiles);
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

/// All that the peer prints. The file that `write` makes, if there is one, is its first argument.
std::string ask_peer(const Path& program, std::vector<std::string> arguments,
                     const WriteInput& write, double seconds) {
  std::string folder = (std::filesystem::temp_directory_path() / "holm-bench-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) {
    fail("{} cannot be made.", folder);
  }
  if (write) {
    write(*arguments.insert(arguments.begin(), folder + "/problem"));
  }
  arguments.insert(arguments.begin(), program.string());
  run_program(arguments, folder + "/output", Seconds(10 + 3 * seconds));
  std::ostringstream output;
  output << std::ifstream(folder + "/output").rdbuf();
  std::filesystem::remove_all(folder);
  return std::move(output).str();
}

std::string ask_peer(const Path& program, const Task& task, double seconds) {
  return ask_peer(
      program, {std::to_string(seconds)}, [&](const Path& path) { write_problem(path, task); },
      seconds);
}

Timing run_peer(const Path& program, const Task& task, double seconds) {
  Timing timing;
  std::istringstream output(ask_peer(program, task, seconds));
  std::string line;
  std::getline(output, line);
  timing.honours_weights = line != "weights no";
  while (std::getline(output, line)) {
    std::istringstream fields(line);
    double milliseconds = 0;
    fields >> milliseconds;
    const std::vector<Tile> tiles(std::istream_iterator<Tile>(fields), {});
    timing.milliseconds += milliseconds;
    timing.add_result(task, tiles);
  }
  return timing;
}

Timing run_plain(const Task& task, double seconds) {
  Timing timing;
  for (std::uint64_t seed = 1; timing.milliseconds < 1000 * seconds; ++seed) {
    const auto start = Clock::now();
    const auto tiles = plain::solve(task.grid, task.rules, seed);
    timing.milliseconds += 1000 * Seconds(Clock::now() - start).count();
    if (tiles) {
      timing.add_result(task, *tiles);
    }
  }
  return timing;
}

}  // namespace

bool Timing::add_result(const Task& task, std::span<const Tile> tiles) {
  const auto holds = [&](const Pin& pin) {
    return std::ranges::all_of(pin.cells, [&](Cell cell) {
      return std::ranges::find(pin.tiles, tiles[cell]) != pin.tiles.end();
    });
  };
  if (find_fault(task.grid, task.rules, tiles) || !std::ranges::all_of(task.pins, holds)) {
    return false;
  }
  ++valid;
  filled += tiles.size() - static_cast<std::size_t>(std::ranges::count(tiles, kEmpty));
  return true;
}

std::vector<Answer> ask_peers(std::string_view kind, const std::vector<std::string>& arguments,
                              const WriteInput& write) {
  const char* const folder = std::getenv("HOLM_PEERS");  // NOLINT(concurrency-mt-unsafe)
  std::vector<Answer> answers;
  if (folder != nullptr && std::filesystem::exists(Path(folder) / kind)) {
    for (const auto& entry : std::filesystem::directory_iterator(Path(folder) / kind)) {
      Answer answer{entry.path().filename().string()};
      if (std::istringstream line(ask_peer(entry.path(), arguments, write, 10));
          line >> answer.milliseconds) {
        line >> answer.count;
        answers.push_back(answer);
      }
    }
  }
  std::ranges::sort(answers, {}, &Answer::milliseconds);
  return answers;
}

std::string against(const std::vector<Answer>& answers, double milliseconds) {
  return answers.empty()
             ? ""
             : fmt::format("{} {} ({} times)", figure(answers[0].milliseconds), answers[0].peer,
                           figure(answers[0].milliseconds / milliseconds));
}

std::vector<Peer> find_peers(const char* folder, const Task& probe) {
  if (folder == nullptr) {
    return probe.is_cube() ? std::vector<Peer>{} : std::vector<Peer>{{"plain", run_plain}};
  }
  std::vector<Peer> peers;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.is_regular_file() && access(entry.path().c_str(), X_OK) == 0 &&
        !ask_peer(entry.path(), probe, 0).empty()) {
      peers.push_back({entry.path().filename().string(), std::bind_front(run_peer, entry.path())});
    }
  }
  std::ranges::sort(peers, {}, &Peer::name);
  return peers;
}

}  // namespace holm::bench
