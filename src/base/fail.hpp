#pragma once

#include <fmt/format.h>

#include <utility>

#include "holm/error.hpp"

namespace holm {

/// Throws an `Error` with a formatted message.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `place` (a file, a line, a flag) before the message of any `Error`.
template <typename Work>
auto at_place(std::string_view place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    if (place.empty()) {
      throw;
    }
    fail("{}: {}", place, error.what());
  }
}

}  // namespace holm
