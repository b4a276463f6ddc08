#include "solver/lookahead.hpp"

#include <algorithm>
#include <utility>

namespace holm::solver {
namespace {

std::uint32_t least_for(Order order, Tile tiles, const Rim& rim) {
  if (order == Order::kEntropy) {
    return 512;  // Entropy is a measure of all the candidates, so it needs them to be up to date.
  }
  return rim.closed ? std::clamp(tiles / 12, 4U, 32U) : std::clamp(tiles / 16, 2U, 32U);
}

}  // namespace

Lookahead::Lookahead(Order order, Tile tiles, const Rim& rim)
    : tiles_(tiles),
      least_(least_for(order, tiles, rim)),
      value_(std::max(least_, rim.habits.lookahead)) {}

void Lookahead::on_miss(std::uint64_t now) {
  constexpr std::uint32_t kNearlyFree = 8;
  calm_since_ = now;
  // The longer the lookahead, the more a doubling costs, and the closer three misses must come.
  const std::uint64_t spacing = 1 + 4800 / std::max(value_, 16U);
  forgiven_at_ = std::max(forgiven_at_, now) + spacing;
  if (value_ < tiles_ && (value_ < kNearlyFree || forgiven_at_ > now + 2 * spacing)) {
    value_ *= 2;
    forgiven_at_ = now;
    if (std::exchange(just_lowered_, false)) {
      calm_needed_ *= 4;
    }
  }
}

void Lookahead::on_progress(std::uint64_t now) {
  if (value_ > least_ && now > calm_since_ + calm_needed_) {
    value_ /= 2;
    calm_since_ = now;
    just_lowered_ = true;
  }
}

}  // namespace holm::solver
