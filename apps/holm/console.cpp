#include "console.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "base/fail.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace holm::cli {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{300};
constexpr std::chrono::milliseconds kRedraw{60};
constexpr std::size_t kBarWidth = 40;

}  // namespace

Console::Console()
    : terminal_(isatty(2) != 0), next_draw_(std::chrono::steady_clock::now() + kFirstDraw) {}

Console::~Console() { erase_bar(); }

void Console::advance(double share) {
  const std::scoped_lock lock(mutex_);
  done_ += share;
  const auto now = std::chrono::steady_clock::now();
  if (!terminal_ || now < next_draw_) {
    return;
  }
  next_draw_ = now + kRedraw;
  const double done = std::clamp(done_, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
  std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%", filled, kBarWidth, 100 * done);
  bar_shown_ = true;
}

void Console::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  std::cerr << fmt::format("{}\n", line);
}

void Console::print(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  if (!(std::cout << line << '\n' << std::flush)) {
    fail("Standard output cannot be written.");
  }
}

void Console::erase_bar() {
  if (bar_shown_) {
    std::cerr << '\r' << std::string(kBarWidth + 10, ' ') << '\r';
    bar_shown_ = false;
  }
}

}  // namespace holm::cli
