#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>
#include <new>

#include "arguments.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "help.hpp"
#include "runner.hpp"

namespace holm::cli {
namespace {

enum Exit : std::uint8_t { kDone = 0, kNoResult = 1, kBadInput = 2, kOwnFault = 3 };

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted = false;  // NOLINT(*-avoid-non-const-global-variables)
std::atomic<int> interruption = 0;      // NOLINT(*-avoid-non-const-global-variables)

/// From here on a signal lets the work stop by itself, so that it removes its unfinished files.
void catch_signals() {
  const auto note = [](int signal) {
    interruption = signal;
    interrupted = true;
  };
#ifdef _WIN32
  const std::array signals{SIGINT, SIGTERM};
#else
  const std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
#endif
  for (const int signal : signals) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, note) == SIG_IGN && signal != SIGINT) {
      (void)std::signal(signal, SIG_IGN);
    }
  }
}

int run(std::span<const std::string> arguments) {
  const std::vector<Verb> verbs = all_verbs();
  if (arguments.empty()) {
    std::cerr << general_help(verbs);
    return kBadInput;
  }
  const std::string& first = arguments.front();
  const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  const auto verb = std::ranges::find(verbs, first, &Verb::name);
  if (is_help(first) || first == "help") {
    std::cout << general_help(verbs);
  } else if (first == "--help-markdown") {
    std::cout << reference_page(verbs);
  } else if (first == "--version") {
    std::cout << "holm " HOLM_VERSION "\n";
  } else if (verb == verbs.end()) {
    std::vector<std::string_view> known(verbs.size());
    std::ranges::transform(verbs, known.begin(), &Verb::name);
    fail("\"{}\" is not a verb. {}", first, suggest(first, known));
  } else if (std::ranges::any_of(arguments, is_help)) {
    std::cout << verb_help(*verb);
  } else {
    const Common common = parse_arguments(*verb, arguments.subspan(1));
    std::vector<Job> jobs = verb->make_jobs(common);
    catch_signals();
    return jobs.empty() || run_jobs(std::move(jobs), common, interrupted) ? kDone : kNoResult;
  }
  return kDone;
}

int run_and_report(int count, char** values) {
  try {
    return run(std::vector<std::string>(values + std::min(count, 1), values + count));
  } catch (const Error& error) {
    std::cerr << "holm: " << error.what() << '\n';
  } catch (const std::filesystem::filesystem_error& error) {
    std::cerr << "holm: " << error.what() << '\n';
  } catch (const std::bad_alloc&) {
    std::cerr << "holm: Out of memory. Ask for a smaller size.\n";
  } catch (const std::exception& error) {
    std::cerr << "holm: A fault in Holm itself; please report it: " << error.what() << '\n';
    return kOwnFault;
  }
  return kBadInput;
}

}  // namespace
}  // namespace holm::cli

int main(int count, char** values) {
  const int status = holm::cli::run_and_report(count, values);
  if (const int signal = holm::cli::interruption; signal != 0) {
    // Ending by the signal tells a calling shell to stop its own loop too.
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
  }
  return status;
}
