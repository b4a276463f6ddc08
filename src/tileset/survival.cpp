#include "tileset/survival.hpp"

#include <algorithm>

namespace holm {

Survival survival_of(const Rules& rules, std::vector<bool> present,
                     std::span<const std::vector<bool>> excused) {
  Survival survival{std::move(present), std::vector<Survival::Loss>(rules.tiles())};
  const auto directions = static_cast<std::uint32_t>(2 * rules.relations.size());
  std::vector<bool> fitted;
  for (std::uint32_t step = 1, last_loss = 0; step <= last_loss + directions; ++step) {
    const std::uint32_t direction = (step - 1) % directions;
    const Relation::Way& way = rules.way(direction);
    fitted.clear();
    for (const std::vector<Tile>& accepted : way.accepts) {
      fitted.push_back(
          std::ranges::any_of(accepted, [&](Tile other) -> bool { return survival.alive[other]; }));
    }
    const bool excuses = direction < excused.size() && !excused[direction].empty();
    for (Tile tile = 0; tile < rules.tiles(); ++tile) {
      if (survival.alive[tile] && !fitted[way.socket[tile]] &&
          !(excuses && excused[direction][tile])) {
        survival.alive[tile] = false;
        survival.losses[tile] = {step, direction};
        last_loss = step;
      }
    }
  }
  return survival;
}

}  // namespace holm
