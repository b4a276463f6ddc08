#include "signals.hpp"

#include <array>
#include <csignal>

namespace holm::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted = false;  // NOLINT(*-avoid-non-const-global-variables)
std::atomic<int> interruption = 0;      // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

const std::atomic<bool>& catch_signals() {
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
  return interrupted;
}

void pass_on_signal() {
  if (const int signal = interruption; signal != 0) {
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
  }
}

}  // namespace holm::cli
