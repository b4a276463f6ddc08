#pragma once

#include <png.h>

#include <array>
#include <csetjmp>

#include "base/fail.hpp"

namespace holm {

/// Turns libpng's errors, which it reports by a long jump, into exceptions.
class PngErrors {
 public:
  /// Give libpng these two, with this object as the error pointer.
  static void on_error(png_structp png, png_const_charp message) {
    auto& text = static_cast<PngErrors*>(png_get_error_ptr(png))->message_;
    *fmt::format_to_n(text.data(), text.size() - 1, "{}", message).out = '\0';
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  /// The jump skips destructors, so `calls` must hold no object that has one when it calls libpng.
  template <typename Calls>
  void guard(png_structp png, std::string_view context, const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) {  // NOLINT(cert-err52-cpp): libpng offers no other way.
      fail("{}: {}.", context, message_.data());
    }
    calls();
  }

 private:
  std::array<char, 256> message_{};
};

}  // namespace holm
