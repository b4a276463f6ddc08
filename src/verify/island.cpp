#include <fmt/format.h>

#include <set>

#include "holm/verify.hpp"

namespace holm {

std::optional<std::string> find_fault(const TileModel& model, const Island& island,
                                      const IslandParams& params) {
  if (std::optional<std::string> fault = find_fault(model, island.map)) {
    return fault;
  }
  const WalkGraph& walk = island.walk;
  if (std::cmp_not_equal(walk.houses.size(), params.houses) ||
      (params.walk && std::cmp_less(walk.landings.size(), params.landings))) {
    return fmt::format("There are {} houses and {} landings.", walk.houses.size(),
                       walk.landings.size());
  }
  std::set reached{walk.houses.front().node};
  for (std::size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const WalkGraph::Edge& edge : walk.edges) {
      if (reached.contains(edge.from) || reached.contains(edge.to)) {
        reached.insert({edge.from, edge.to});
      }
    }
  }
  for (const auto* places : {&walk.houses, &walk.landings}) {
    for (const WalkGraph::Place& place : *places) {
      if (params.walk && !reached.contains(place.node)) {
        return fmt::format("No walk leads from {} to the first house.", place.name);
      }
    }
  }
  return std::nullopt;
}

}  // namespace holm
