#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "holm/params.hpp"

namespace holm {

/// Estimates a player's skill from outcomes, and picks the next level's difficulty. Skill is the
/// difficulty at which they win half the time; difficulty runs from 0 to 1.
struct Player {
  double win_rate = 0.7;
  std::vector<double> pacing{};
  double skill = 0.5;
  /// The standard deviation of that estimate.
  double doubt = 0.3;
  std::uint64_t levels = 0;

  /// `outcome` is 1 for a win and 0 for a loss, or between. Throws `Error` for anything else.
  void report(double difficulty, double outcome);

  [[nodiscard]] double chance_at(double difficulty) const;

  /// That at which the chance is the win rate, plus the next level's entry of `pacing`.
  [[nodiscard]] double next_difficulty() const;
};

Params describe(Player& player);

}  // namespace holm
