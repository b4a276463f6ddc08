#include "recipe/shard.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {

Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t kMostParts = 1'000'000;
  if (text.empty()) {
    return {};
  }
  const std::vector<std::string_view> parts = split(text, '/');
  const std::uint64_t number = parse_number<std::uint64_t>(parts.front()).value_or(0);
  const std::uint64_t count = parse_number<std::uint64_t>(parts.back()).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count || count > kMostParts) {
    fail("--shard: \"{}\" is not I/N, with I from 1 to N and N at most {}.", text, kMostParts);
  }
  return {number - 1, count};
}

}  // namespace holm
