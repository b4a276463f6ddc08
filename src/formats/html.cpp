#include "formats/html.hpp"

#include <fmt/format.h>

#include "formats/images.hpp"

namespace holm {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t index = 0; index < count; ++index) {
      group |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + index])} << (16 - 8 * index);
    }
    for (std::size_t index = 0; index < 4; ++index) {
      text += index <= count ? kDigits[group >> (18 - 6 * index) & 63U] : '=';
    }
  }
  return text;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      result += letter;
    } else {
      result += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return result;
}

std::string data_address(const Image& image) {
  return "data:image/png;base64," + base64(encode_png(image));
}

std::string page_head(std::string_view title, std::string_view style) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
      "content=\"width=device-width\"><title>{0}</title><style>\nbody {{ font: 15px/1.45 "
      "system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #222; "
      "background: #fafaf8; overflow-wrap: anywhere }}{1}</style></head><body>\n"
      "<h1>{0}</h1>",
      escaped(title), style);
}

}  // namespace holm
