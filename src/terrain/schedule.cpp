#include <algorithm>
#include <deque>
#include <vector>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "terrain/crews.hpp"

namespace holm {

Agent& Agent::send(int its_tokens) {
  return sent->emplace_back(
      Agent{Random(random.next()), number, its_tokens, 0, generation + 1, at, heading, aim, size});
}

namespace terrain {
namespace {

/// Agents that send out agents could go on for ever.
constexpr std::uint64_t kMostActions = 2'000'000;

struct Shift {
  /// Streams are keyed by name, so that changing one crew leaves the others' draws alone.
  Shift(const Crew& its_crew, std::uint64_t seed) : crew(&its_crew) {
    for (int number = 0; number < crew->count && crew->budget > 0; ++number) {
      waiting.push_back({Random(hash_of(crew->name, seed), static_cast<std::uint64_t>(number)),
                         number, crew->budget});
    }
  }

  [[nodiscard]] double progress(const Land& land) const {
    if (waiting.empty()) {
      return 1;
    }
    return crew->progress
               ? crew->progress(land)
               : std::min(0.999, static_cast<double>(actions) / crew->count / crew->budget);
  }

  void take_turn(Land& land, const TerrainGenerator::Observer& observer) {
    Agent agent = waiting.front();
    waiting.pop_front();
    std::vector<Agent> sent;
    agent.sent = &sent;
    crew->act(agent, land);
    ++actions;
    ++agent.age;
    --agent.tokens;
    if (observer) {
      observer(land, *crew, agent);
    }
    for (const Agent& one : sent) {
      if (one.tokens > 0) {
        waiting.push_back(one);
      }
    }
    if (agent.tokens > 0) {
      waiting.push_back(agent);
    }
  }

  const Crew* crew;
  std::deque<Agent> waiting;
  std::uint64_t actions = 0;
};

}  // namespace

std::uint64_t run_crews(std::span<const Crew> crews, AgentOrder order, Land& land,
                        std::uint64_t seed, const Control& control,
                        const TerrainGenerator::Observer& observer) {
  std::vector<Shift> shifts;
  shifts.reserve(crews.size());
  for (const Crew& crew : crews) {
    shifts.emplace_back(crew, seed);
  }
  std::uint64_t actions = 0;
  while (!shifts.empty() && !control.cancelled()) {
    // Interleaved, the crew that is furthest behind goes next.
    const auto shift =
        order == AgentOrder::kPhases
            ? shifts.begin()
            : std::ranges::min_element(shifts, {}, [&](const Shift& one) {
                const double progress = one.progress(land);
                return progress >= 1 ? -1 : one.crew->delay + (1 - one.crew->delay) * progress;
              });
    if (shift->progress(land) < 1) {
      shift->take_turn(land, observer);
      if (++actions > kMostActions) {
        fail("The {} agents passed the limit of {} actions. Lower their count or budget.",
             shift->crew->name, kMostActions);
      }
    } else {
      if (shift->crew->finish) {
        shift->crew->finish(land);
      }
      shifts.erase(shift);
    }
  }
  return actions;
}

}  // namespace terrain
}  // namespace holm
