#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace holm {

/// Without spaces, tabs and line ends at either end.
std::string_view trim(std::string_view text);

/// With ASCII letters in lower case, whatever the locale.
std::string lower(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// After any byte-order mark, and without their ends, which may be LF, CRLF or CR.
std::vector<std::string_view> lines_of(std::string_view text);

/// Without their quotes, within which a separator is text and two quotes are one.
std::vector<std::string> csv_fields(std::string_view line, char separator);

/// With `value` in the place of each `mark`.
std::string replaced(std::string text, std::string_view mark, std::string_view value);

/// The words between runs of white space.
std::vector<std::string_view> words(std::string_view text);

/// Whether `name` matches `pattern`, in which `*` is any run of characters.
bool matches(std::string_view pattern, std::string_view name);

/// Levenshtein distance.
std::size_t edits_between(std::string_view from, std::string_view to);

/// A list of names, to pass where a span of them is wanted.
template <typename... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> names(Texts... texts) {
  return {texts...};
}

/// As in "1 module" and "2 modules".
std::string counted(std::size_t count, std::string_view noun);

/// The names with commas between, cut short if they are many.
std::string listed(std::span<const std::string_view> items);

/// The end of a message about an unknown name: the likely one, or else a list of those known.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known);

/// The number that is the whole of `text`, whatever the locale.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trim(text);
  Number number{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace holm
