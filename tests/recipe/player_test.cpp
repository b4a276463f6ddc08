// Simulated players. They win by a logistic curve, which is not the model's.

#include "holm/player.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "holm/error.hpp"
#include "holm/recipe.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

/// The difficulty of the level that the example makes for each twentieth.
std::vector<double> real_difficulties() {
  const Recipe recipe(example("cavern/level.toml"), std::vector<std::string>{"candidates=20"});
  std::vector<double> found;
  for (std::uint64_t step = 0; step <= 20; ++step) {
    const std::vector<Metric> target{{"difficulty", static_cast<double>(step) / 20}};
    const World world = recipe.make(step, target);
    found.push_back(std::ranges::find(world.metrics, "difficulty", &Metric::name)->value);
  }
  return found;
}

double chance(double skill, double difficulty, double steepness) {
  return 1 / (1 + std::exp(steepness * (difficulty - skill)));
}

/// After the first 30 levels.
double win_rate(double skill, double steepness, std::span<const double> levels, Random random) {
  Player player;
  double wins = 0;
  for (int level = 0; level < 330; ++level) {
    const double difficulty =
        levels[static_cast<std::size_t>(std::lround(20 * player.next_difficulty()))];
    const double outcome = random.fraction() < chance(skill, difficulty, steepness) ? 1 : 0;
    player.report(difficulty, outcome);
    wins += level < 30 ? 0 : outcome;
  }
  return wins / 300;
}

TEST(Players, OfEverySkillSettleAtTheWinRateAsNoFixedDifficultyLetsThem) {
  const std::vector<double> levels = real_difficulties();
  constexpr std::array kSkills{0.25, 0.5, 0.75};
  for (const double steepness : {6, 10, 25}) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      EXPECT_NEAR(win_rate(kSkills[seed % 3], steepness, levels, Random(seed)), 0.7, 0.1);
    }
    for (const double fixed : levels) {
      EXPECT_TRUE(std::ranges::any_of(kSkills, [&](double skill) {
        return std::abs(chance(skill, fixed, steepness) - 0.7) > 0.1;
      }));
    }
  }
}

TEST(Players, WhoImproveAreFollowed) {
  Player player;
  Random random(1);
  for (int level = 0; level <= 200; ++level) {
    const double difficulty = player.next_difficulty();
    player.report(difficulty,
                  random.fraction() < chance(0.3 + 0.003 * level, difficulty, 10) ? 1 : 0);
  }
  EXPECT_NEAR(player.skill, 0.9, 0.12);
}

TEST(Players, PacingSetsEachLevelsChance) {
  Player player{0.6, {0.2, 0, -0.2}};
  for (const double expected : {0.8, 0.6, 0.4, 0.8}) {
    EXPECT_NEAR(player.chance_at(player.next_difficulty()), expected, 1e-9);
    player.report(player.next_difficulty(), expected);
  }
  EXPECT_THROW(player.report(0.5, NAN), Error);
  EXPECT_EQ(player.levels, 4);
}

}  // namespace
}  // namespace holm::testing
