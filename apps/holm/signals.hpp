#pragma once

#include <atomic>

namespace holm::cli {

/// From here on a signal sets the flag, and lets the work stop by itself, so that it removes its
/// unfinished files.
const std::atomic<bool>& catch_signals();

/// Ends the process by any signal that was caught, which tells a calling shell to stop too.
void pass_on_signal();

}  // namespace holm::cli
