#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace holm::cli {

/// Standard output and standard error, shared by threads, with a progress bar under the messages
/// when standard error is a terminal and the work takes long.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console(Console&&) = delete;
  Console& operator=(const Console&) = delete;
  Console& operator=(Console&&) = delete;
  ~Console();

  [[nodiscard]] bool shows_progress() const { return terminal_; }

  /// Adds to the share of the work that is done.
  void advance(double share);

  /// A line for people, on standard error.
  void say(std::string_view line);

  /// A line for programs, on standard output. Throws `Error` if that is closed or full.
  void print(std::string_view line);

 private:
  void erase_bar();

  bool terminal_;
  std::mutex mutex_;
  double done_ = 0;
  bool bar_shown_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace holm::cli
