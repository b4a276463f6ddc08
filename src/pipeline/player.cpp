// An extended Kalman filter on one number, as in Glickman's rating system. The chance of a win is
// an algebraic sigmoid, which unlike the logistic one has the same bits on every machine.

#include "holm/player.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace holm {
namespace {

/// A level 0.1 under a player's skill is won about three times in four.
constexpr double kSteepness = 5;
/// How far skill may move in a level. It keeps the estimate from freezing as a player learns.
constexpr double kDrift = 0.015;

}  // namespace

Params describe(Player& player) {
  return {{"win-rate", &player.win_rate, "The share of levels that the player should win.", "",
           0.05, 0.95},
          {"pacing", &player.pacing,
           "Added to the win rate for one level after another, over and over, as in 0.15,0,-0.15; "
           "0 is none.",
           "", -1, 1},
          {"skill", &player.skill, "The difficulty at which they win half the time.", "", -1, 2},
          {"doubt", &player.doubt, "The standard deviation of that estimate.", "", 0, 1},
          {"levels", &player.levels, "The outcomes reported so far."}};
}

double Player::chance_at(double difficulty) const {
  const double lead = kSteepness * (skill - difficulty);
  return 0.5 + lead / (2 * std::sqrt(1 + lead * lead));
}

void Player::report(double difficulty, double outcome) {
  check_params(*this);
  for (const double value : {difficulty, outcome}) {
    if (std::isnan(value) || value < 0 || value > 1) {
      fail("A difficulty and an outcome are from 0 to 1, and {} is not.", value);
    }
  }
  const double chance = chance_at(difficulty);
  const double slope = 2 * kSteepness;
  const double variance =
      1 / (1 / (doubt * doubt + kDrift * kDrift) + slope * slope * chance * (1 - chance));
  skill = std::clamp(skill + variance * slope * (outcome - chance), -1.0, 2.0);
  doubt = std::min(1.0, std::sqrt(variance));
  ++levels;
}

double Player::next_difficulty() const {
  const double beat = pacing.empty() ? 0 : pacing[levels % pacing.size()];
  const double odds = 2 * std::clamp(win_rate + beat, 0.02, 0.98) - 1;
  return std::clamp(skill - odds / std::sqrt(1 - odds * odds) / kSteepness, 0.0, 1.0);
}

}  // namespace holm
