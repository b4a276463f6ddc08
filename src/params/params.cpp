#include "holm/params.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

bool parse_switch(std::string_view text) {
  const std::string word = lower(trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") {
    return true;
  }
  if (word == "false" || word == "no" || word == "off" || word == "0") {
    return false;
  }
  fail("\"{}\" is neither true nor false.", text);
}

template <typename Integer>
Integer parse_integer(std::string_view text, Integer least, Integer most) {
  const std::optional<Integer> number = parse_number<Integer>(text);
  if (!number || *number < least || *number > most) {
    fail("\"{}\" is not a whole number from {} to {}.", text, least, most);
  }
  return *number;
}

double parse_fraction(std::string_view text, const Param& param) {
  const std::optional<double> number = parse_number<double>(text);
  if (!number || std::isnan(*number) || *number < param.least || *number > param.most) {
    fail("\"{}\" is not a number from {} to {}{}.", trim(text), param.least, param.most,
         number ? "" : ", written as in 2.5");
  }
  return *number;
}

/// `4x3`, `-1,0,-1`, or a list in brackets.
std::vector<double> parse_numbers(std::string_view text, const Param& param) {
  std::string plain = lower(text);
  std::erase_if(plain, [](char letter) { return letter == '[' || letter == ']'; });
  std::ranges::replace(plain, 'x', ',');
  std::vector<double> numbers;
  for (const std::string_view part : split(plain, ',')) {
    numbers.push_back(parse_fraction(part, param));
  }
  return numbers;
}

Size parse_size(std::string_view text) {
  const std::string lowered = lower(text);
  const std::vector<std::string_view> parts = split(lowered, 'x');
  std::array<int, 3> lengths{};
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const int length = parse_number<int>(parts[axis]).value_or(0);
    if (axis >= lengths.size() || length < 1 || length > kMaxLength) {
      fail("\"{}\" is not a size. Write W, WxH or WxHxD, each from 1 to {}.", text, kMaxLength);
    }
    lengths[axis] = length;
  }
  return {lengths[0], lengths[1], lengths[2]};
}

unsigned char parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower(trim(text)));
  if (found == names.end()) {
    fail("\"{}\" is unknown. {}", text, suggest(text, names));
  }
  return static_cast<unsigned char>(found - names.begin());
}

bool in_range(const Param& param) {
  const auto within = [&](double value) { return value >= param.least && value <= param.most; };
  return std::visit(
      Overloaded{
          // NOLINTNEXTLINE(readability-non-const-parameter): it must match better than the last.
          [&](int* value) { return within(*value); },
          // NOLINTNEXTLINE(readability-non-const-parameter): likewise.
          [&](double* value) { return within(*value); },
          [&]<typename Number>(std::optional<Number>* value) { return !*value || within(**value); },
          [&](std::vector<double>* values) { return std::ranges::all_of(*values, within); },
          [](Size* size) {
            const auto [least, most] = std::minmax({size->width, size->height, size->depth});
            return least >= 0 && most <= kMaxLength;
          },
          [](Choice choice) { return *choice.value < choice.names.size(); },
          [](auto* /*any value will do*/) { return true; },
      },
      param.field);
}

}  // namespace

void assign(const Param& param, std::string_view text) {
  std::visit(
      Overloaded{
          [&](bool* value) { *value = parse_switch(text); },
          [&](auto* integer) {
            *integer =
                parse_integer(text, static_cast<int>(param.least), static_cast<int>(param.most));
          },
          [&](double* value) { *value = parse_fraction(text, param); },
          [&](std::optional<double>* value) { *value = parse_fraction(text, param); },
          [&](std::vector<double>* values) { *values = parse_numbers(text, param); },
          [&](std::uint64_t* value) { *value = parse_integer<std::uint64_t>(text, 0, UINT64_MAX); },
          [&](std::string* value) { *value = text; },
          [&](std::vector<std::string>* values) { values->emplace_back(text); },
          [&](Size* value) { *value = parse_size(text); },
          [&](Choice choice) { *choice.value = parse_choice(text, choice.names); },
      },
      param.field);
}

std::string value_of(const Param& param) {
  return std::visit(
      Overloaded{
          [](Size* size) { return *size == Size{} ? "" : to_string(*size); },
          []<typename Number>(std::optional<Number>* value) {
            return *value ? fmt::format("{}", **value) : "";
          },
          [](std::vector<double>* values) { return fmt::format("{}", fmt::join(*values, ",")); },
          [](std::vector<std::string>* values) {
            return fmt::format("{}", fmt::join(*values, " "));
          },
          [](Choice choice) {
            return *choice.value < choice.names.size() ? std::string(choice.names[*choice.value])
                                                       : std::to_string(*choice.value);
          },
          [](auto* value) { return fmt::format("{}", *value); },
      },
      param.field);
}

std::string form_of(const Param& param) {
  // Limits that nobody meets would only be noise.
  const auto numbers = [&] {
    return param.most <= 1000 ? fmt::format("{}..{}", param.least, param.most) : "NUMBER";
  };
  return std::visit(
      Overloaded{
          [](bool*) { return std::string(); },
          [&](auto* /*integer*/) { return fmt::format("{}..{}", param.least, param.most); },
          [&](double*) { return numbers(); },
          [&](std::optional<double>*) { return numbers(); },
          [](std::vector<double>*) { return std::string("NUMBERS"); },
          [](std::uint64_t*) { return std::string("N"); },
          [](std::string*) { return std::string("TEXT"); },
          [](std::vector<std::string>*) { return std::string("TEXT..."); },
          [](Size*) { return std::string("W[xH[xD]]"); },
          [](Choice choice) { return fmt::format("{}", fmt::join(choice.names, "|")); },
      },
      param.field);
}

void check_range(std::span<const double> range) {
  if (range.size() > 2 || !std::ranges::is_sorted(range)) {
    fail("[{}] is not a range. Write the least and then the most, or one number.",
         fmt::join(range, ", "));
  }
}

void validate(const Params& params) {
  for (const Param& param : params) {
    if (!in_range(param)) {
      const bool ranged = param.least < param.most;
      fail("{} is {}, but must be {}.", param.name, value_of(param),
           ranged ? fmt::format("{}..{}", param.least, param.most) : form_of(param));
    }
  }
}

}  // namespace holm
