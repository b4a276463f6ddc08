#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/automata.hpp"

namespace holm {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// The name of the family of a rule in lower case, if it is one that Holm knows of and lacks.
std::string_view other_family(std::string_view rule) {
  const auto has = [&](std::string_view letters) {
    return rule.find_first_of(letters) != std::string::npos;
  };
  const bool counts_first =
      rule.size() > 1 && (kDigits.find(rule[0]) != std::string::npos || rule[0] == '/' ||
                          ((rule[0] == 'b' || rule[0] == 's') &&
                           (kDigits.find(rule[1]) != std::string::npos || rule[1] == '/')));
  if (rule.starts_with("map")) {
    return "MAP";
  }
  if (rule.ends_with("history") || rule.ends_with("super") || rule.starts_with("wireworld")) {
    return "many-state (rule table)";
  }
  if (rule.starts_with('r') && has(",")) {
    return "Larger than Life";
  }
  if (rule.starts_with('g') && has(kDigits)) {
    return "Generations";
  }
  if (!counts_first) {
    return "";
  }
  if (std::ranges::count(rule, '/') > 1 || has("g")) {
    return "Generations";
  }
  if (rule.ends_with('h') || rule.ends_with('v')) {
    return rule.ends_with('h') ? "hexagonal" : "von Neumann";
  }
  return has("cekainyqjrtwz") ? "non-totalistic" : "";
}

/// `23`, or `2,3`, or `13,17-19`.
std::optional<std::uint32_t> parse_counts(std::string_view text, unsigned most) {
  std::uint32_t counts = 0;
  const bool digits = most < 10 && text.find_first_of(",-") == std::string_view::npos;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, digits ? 1 : text.find(','));
    text.remove_prefix(std::min(text.size(), item.size() + (digits ? 0 : 1)));
    const std::vector<std::string_view> ends = split(item, '-');
    const auto low = parse_number<unsigned>(ends.front());
    const auto high = parse_number<unsigned>(ends.back());
    if (!low || !high || ends.size() > 2 || *low > *high || *high > most) {
      return std::nullopt;
    }
    counts |= (2U << *high) - (1U << *low);
  }
  return counts;
}

/// Bit 4 west + 2 self + east of the number is the next state.
CellRule elementary(unsigned number) {
  const auto half = [](unsigned bits) { return (bits & 3U) | (bits >> 2U & 12U); };
  return {1, half(number), half(number >> 2U)};
}

std::optional<CellRule> parse_totalistic(std::string rule, bool cubes) {
  if (const std::size_t second = rule.find_first_of("bs", 1);
      second != std::string::npos && rule[second - 1] != '/') {
    rule.insert(second, 1, '/');
  }
  const std::vector<std::string_view> parts = split(rule, '/');
  const bool lettered = rule.starts_with('b') || rule.starts_with('s');
  if (parts.size() != 2 && !lettered) {
    return std::nullopt;
  }
  CellRule parsed{cubes ? 3 : 2, 0, 0};
  std::string seen;
  for (const std::string_view part : parts) {
    const char letter = lettered && !part.empty() ? part.front() : "sb"[seen.size() % 2];
    const auto counts =
        parse_counts(part.substr(lettered && !part.empty() ? 1 : 0), cubes ? 26 : 8);
    if (!counts || (letter != 'b' && letter != 's') || seen.find(letter) != std::string::npos) {
      return std::nullopt;
    }
    seen += letter;
    (letter == 'b' ? parsed.birth : parsed.survival) = *counts;
  }
  return parsed;
}

std::string counts_text(std::uint32_t counts, bool cubes) {
  std::vector<unsigned> listed;
  for (unsigned count = 0; count < 32; ++count) {
    if ((counts >> count & 1U) != 0) {
      listed.push_back(count);
    }
  }
  return fmt::format("{}", fmt::join(listed, cubes ? "," : ""));
}

}  // namespace

CellRule parse_rule(std::string_view text, bool cubes) {
  std::string rule = lower(text);
  std::erase_if(rule, [](char letter) { return letter == ' ' || letter == '\t'; });
  if (!cubes && (rule == "life" || rule == "conway")) {
    return {};
  }
  if (const auto number =
          rule.starts_with('w') ? parse_number<unsigned>(rule.substr(1)) : std::nullopt;
      number && *number < 256 && !cubes) {
    return elementary(*number);
  }
  if (const std::optional<CellRule> parsed = parse_totalistic(rule, cubes)) {
    return *parsed;
  }
  if (const std::string_view family = other_family(rule); !family.empty()) {
    fail(
        "\"{}\" is a {} rule. Holm has two-state birth and survival rules, such as B3/S23, and W0 "
        "to W255.",
        trim(text), family);
  }
  fail("\"{}\" is not a rule. Write {}.", trim(text),
       cubes ? "counts from 0 to 26, as in B13,17-19/S13-26"
             : "counts from 0 to 8, as in B3/S23; or W0 to W255");
}

std::string to_string(const CellRule& rule) {
  if (rule.dimensions == 1) {
    const auto spread = [](std::uint32_t bits) { return (bits & 3U) | (bits & 12U) << 2U; };
    return fmt::format("W{}", spread(rule.birth) | spread(rule.survival) << 2U);
  }
  return fmt::format("B{}/S{}", counts_text(rule.birth, rule.dimensions == 3),
                     counts_text(rule.survival, rule.dimensions == 3));
}

}  // namespace holm
