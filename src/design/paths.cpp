// Parts are joined after the solve. From each, a cheap way to another is found, and the cells along
// it are solved again with exits that follow it. So the cost goes with the number of parts.

#include <unordered_map>

#include "design/network.hpp"

namespace holm::design {
namespace {

using Step = Network::Step;

class PathsGoal : public Goal {
 public:
  PathsGoal(Mender& mender, const Design::Paths& paths)
      : mender_(&mender),
        paths_(&paths),
        neighbours_(&mender.plan().neighbours),
        network_(mender, paths),
        solid_(mender.add_set(opposite(entries_with(paths, Design::Paths::kWalkable)))),
        anything_(mender.add_set(Entries(paths.exits.size(), true))),
        visits_(mender.plan().cells()) {
    for (unsigned side = 0; side < neighbours_->sides(); ++side) {
      open_.push_back(mender.add_set(entries_with(paths, 1U << side)));
      shut_.push_back(mender.add_set(opposite(entries_with(paths, 1U << side))));
    }
  }

  bool pursue() override {
    constexpr unsigned kShakes = 40;
    const auto loops = [&] { return network_.loops(); };
    const auto parts = [&] { return paths_->places.empty() ? network_.lesser_parts() : apart(); };
    for (unsigned shakes = 0; shakes <= kShakes; ++shakes) {
      most_effort_ = shakes == 0 ? kMostEffort : 1 + shakes % 4;
      network_.survey();
      if (until_none(loops, [&](Step link) { break_loop(link); }) &&
          until_none(parts, [&](Cell cell) { join(cell); })) {
        return true;
      }
      std::vector<Cell> stubborn = network_.loops().empty() ? parts() : std::vector<Cell>();
      std::ranges::transform(network_.loops(), std::back_inserter(stubborn), &Step::cell);
      if (hopeless_ || mender_->cancelled()) {
        break;
      }
      std::ranges::for_each(
          stubborn, [&](Cell cell) { shake(cell, 4 + mender_->random().below(4 + shakes)); });
    }
    return false;
  }

  /// Lays a way with few turns from each place to the first, across whatever the solve made.
  Hints hints(unsigned /*attempt*/) override {
    Hints hints;
    for (unsigned side = 0; side < neighbours_->sides(); ++side) {
      hints.limits.push_back({paths_->name, {}, entries_with(*paths_, 1U << side)});
    }
    for (const Cell place : paths_->places) {
      for (const auto [cell, side] : plain_way(place, paths_->places.front())) {
        hints.limits[side].cells.push_back(cell);
        hints.limits[neighbours_->back(cell, side)].cells.push_back(neighbours_->of(cell, side));
      }
    }
    return hints;
  }

  bool allows(const Patch& patch) override { return keeps_whole(patch, 0); }
  void keep(const Patch& /*patch*/) override { network_.keep(); }

 private:
  static constexpr unsigned kMostEffort = 6;
  /// The steps of a way that one patch makes.
  static constexpr std::size_t kStride = 6;

  [[nodiscard]] std::vector<Cell> apart() {
    std::vector<Cell> places = paths_->places;
    std::erase_if(places, [&](Cell place) {
      return network_.part_of(place) == network_.part_of(paths_->places.front());
    });
    return places;
  }

  [[nodiscard]] bool could_link(Cell cell, unsigned side) {
    return mender_->can_show({cell, open_[side]}) &&
           mender_->can_show({neighbours_->of(cell, side), open_[neighbours_->back(cell, side)]});
  }

  /// A shortest way that the pins allow. Sides are always tried in one order, so it runs straight.
  std::vector<Step> plain_way(Cell from, Cell to) {
    const unsigned first = mender_->random().below(neighbours_->sides());
    std::vector<Cell> reached{from};
    visits_[from].search = ++searches_;
    for (std::size_t index = 0;
         index < reached.size() * neighbours_->sides() && visits_[to].search != searches_;
         ++index) {
      const Cell cell = reached[index / neighbours_->sides()];
      const auto side = static_cast<unsigned>((first + index) % neighbours_->sides());
      if (const Cell next = neighbours_->of(cell, side);
          visits_[next].search != searches_ && could_link(cell, side)) {
        visits_[next] = {searches_, neighbours_->back(cell, side)};
        reached.push_back(next);
      }
    }
    return steps_back(to, from);
  }

  /// As the last search went; none if it did not get there.
  [[nodiscard]] std::vector<Step> steps_back(Cell end, Cell start) const {
    std::vector<Step> steps;
    for (Cell cell = end; visits_[end].search == searches_ && cell != start;
         cell = neighbours_->of(cell, visits_[cell].back)) {
      steps.push_back({cell, visits_[cell].back});
    }
    return steps;
  }

  /// Mends each fault in turn, and tries harder whenever a pass leaves many.
  template <typename Faults, typename Mend>
  bool until_none(const Faults& faults, const Mend& mend) {
    effort_ = 0;
    auto left = faults();
    for (unsigned stalls = 0; !left.empty();) {
      hopeless_ = stalls >= 4 && left.size() > 12;
      if (effort_ > most_effort_ || hopeless_ || mender_->cancelled()) {
        return false;
      }
      std::ranges::for_each(left, mend);
      network_.survey();
      const std::size_t before = std::exchange(left, faults()).size();
      effort_ +=
          2 * left.size() > before && (effort_ < 2 || 4 * left.size() > 3 * before) ? 1U : 0U;
      stalls = 10 * left.size() > 9 * before ? stalls + 1 : 0;
    }
    return true;
  }

  /// Solves afresh around some cell near a stubborn fault, whatever that breaks. Where ways cannot
  /// branch, two are joined only by cutting both.
  void shake(Cell cell, std::size_t radius) {
    const std::vector<Cell> near = flood(cell, radius * radius * radius);
    const Mender::Need need{near[mender_->random().below(static_cast<std::uint32_t>(near.size()))],
                            anything_};
    for (int tries = 0; tries < 8; ++tries) {
      if (mender_->attempt({&need, 1}, radius, true, [](const Patch&) { return true; })) {
        return;
      }
    }
  }

  [[nodiscard]] bool keeps_whole(const Patch& patch, int most_parts) {
    const Network::Effect effect = network_.effect_of(patch);
    return !effect.splits && (effect.parts <= most_parts || !paths_->places.empty()) &&
           (paths_->loops || !(effect.loop_within || effect.loop_through));
  }

  /// With ever wider patches.
  template <typename Accept>
  bool attempt(unsigned level, const Accept& accept) {
    for (std::size_t radius = level > 2 ? level / 2 : 1; radius <= 2 + level;
         radius += 1 + radius / 3) {
      if (mender_->attempt(needs_, radius, level > 1 && mender_->random().below(2) == 0, accept)) {
        return true;
      }
    }
    return false;
  }

  /// The cells that links lead to, the nearest first, until there are over `most`. It does not
  /// leave the first by the side `shut`.
  std::vector<Cell> flood(Cell from, std::size_t most, unsigned shut = UINT32_MAX) {
    std::vector<Cell> reached{from};
    visits_[from].search = ++searches_;
    for (std::size_t index = 0; index < reached.size() && reached.size() <= most; ++index) {
      for (unsigned side = 0; side < neighbours_->sides(); ++side) {
        if (const Cell next = neighbours_->of(reached[index], side);
            visits_[next].search != searches_ && (index > 0 || side != shut) &&
            network_.is_linked(reached[index], side)) {
          visits_[next] = {searches_, neighbours_->back(reached[index], side)};
          reached.push_back(next);
        }
      }
    }
    return reached;
  }

  /// The steps of a shortest loop through a link, or only the link if there is none near by.
  void find_loop(Step link) {
    const Cell end = neighbours_->of(link.cell, link.side);
    flood(link.cell, std::size_t{32} << effort_, link.side);
    way_ = steps_back(end, link.cell);
    way_.push_back(link);
  }

  /// A patch that joins nothing new can make no loop but within itself.
  void break_loop(Step link) {
    if (!network_.is_linked(link.cell, link.side)) {
      return;
    }
    find_loop(link);
    const auto accept = [&](const Patch& patch) {
      const Network::Effect effect = network_.effect_of(patch);
      return !effect.loop_within && (!effect.joins || (effort_ > 2 && effect.splits));
    };
    for (unsigned tries = 0; tries < 2 + 2 * effort_; ++tries) {
      const Step step = way_[mender_->random().below(static_cast<std::uint32_t>(way_.size()))];
      needs_ = {{step.cell, shut_[step.side]}};
      if (attempt(tries / 3, accept)) {
        return;
      }
    }
  }

  bool patch_keeping(unsigned level, int most_parts) {
    const bool kept =
        attempt(level, [&](const Patch& patch) { return keeps_whole(patch, most_parts); });
    if (kept) {
      network_.keep();
    }
    return kept;
  }

  void join(Cell from) {
    tolls_.clear();
    for (unsigned failures = 0; failures < 2 + 4 * effort_; ++failures) {
      if (network_.part_of(from) == Network::kNoPart || !find_way(from)) {
        break;
      }
      if (follow_way(from, std::min(failures / 2, effort_ + 1))) {
        return;
      }
    }
    if (paths_->places.empty() && effort_ > 0 && network_.part_of(from) != Network::kNoPart) {
      erase(from);
    }
  }

  /// Moves `from` on as far as it gets, and makes the way that failed dearer.
  bool follow_way(Cell& from, unsigned level) {
    for (std::size_t first = 0; first < way_.size(); ++first) {
      from = way_[first].cell;
      if (network_.is_linked(from, way_[first].side)) {
        continue;
      }
      needs_.clear();
      std::size_t end = first;
      for (; end < std::min(way_.size(), first + kStride) &&
             !network_.is_linked(way_[end].cell, way_[end].side);
           ++end) {
        const auto [cell, side] = way_[end];
        needs_.insert(needs_.end(),
                      {{cell, open_[side]},
                       {neighbours_->of(cell, side), open_[neighbours_->back(cell, side)]}});
      }
      if (!patch_keeping(level, end == way_.size() ? -1 : 0)) {
        for (const Mender::Need& need : needs_) {
          tolls_[need.cell] =
              std::min(tolls_[need.cell] + 2 + mender_->random().below(4), kMostToll);
        }
        return false;
      }
    }
    return true;
  }

  /// The last resort for a small part that nothing will join.
  void erase(Cell from) {
    const std::size_t largest = std::size_t{16} << effort_;
    if (const std::vector<Cell> part = flood(from, largest); part.size() <= largest) {
      needs_.clear();
      std::ranges::for_each(part, [&](Cell cell) { needs_.push_back({cell, solid_}); });
      patch_keeping(effort_, -1);
    }
  }

  /// Steps along links are cheap, and others dear and of random cost, so that ways wander. It ends
  /// at the first place's part, or without places at any other.
  bool find_way(Cell from) {
    const std::uint32_t own = network_.part_of(from);
    const std::uint32_t goal =
        paths_->places.empty() ? Network::kNoPart : network_.part_of(paths_->places.front());
    way_.clear();
    std::ranges::for_each(queue_, [](std::vector<Cell>& due) { due.clear(); });
    queue_[0].push_back(from);
    visits_[from].search = ++searches_;
    for (std::size_t time = 0, idle = 0; idle < queue_.size(); ++time) {
      std::vector<Cell>& due = queue_[time % queue_.size()];
      idle = due.empty() ? idle + 1 : 0;
      for (const Cell cell : due) {
        const std::uint32_t part = network_.part_of(cell);
        if (part != Network::kNoPart && (goal == Network::kNoPart ? part != own : part == goal)) {
          trace_back(cell, from, own);
          return !way_.empty();
        }
        spread(cell, time);
      }
      due.clear();
    }
    return false;
  }

  void spread(Cell cell, std::size_t time) {
    std::uint64_t chance = mender_->random().next();
    const unsigned ahead = neighbours_->back(cell, visits_[cell].back);
    for (unsigned side = 0; side < neighbours_->sides(); ++side, chance >>= 2U) {
      const Cell next = neighbours_->of(cell, side);
      const bool linked = visits_[next].search != searches_ && network_.is_linked(cell, side);
      if (visits_[next].search == searches_ || (!linked && !could_link(cell, side))) {
        continue;
      }
      visits_[next] = {searches_, neighbours_->back(cell, side)};
      const auto toll = tolls_.empty() ? tolls_.end() : tolls_.find(next);
      const std::size_t cost =
          linked
              ? 1
              : 2 + (chance & 1U) +
                    (side == ahead || network_.part_of(cell) != Network::kNoPart ? 0 : kTurnCost) +
                    (toll != tolls_.end() ? toll->second : 0);
      queue_[(time + cost) % queue_.size()].push_back(next);
    }
  }

  /// From where the way last leaves its own part.
  void trace_back(Cell cell, Cell from, std::uint32_t own) {
    while (cell != from && network_.part_of(cell) != own) {
      const unsigned back = visits_[cell].back;
      way_.push_back({neighbours_->of(cell, back), neighbours_->back(cell, back)});
      cell = way_.back().cell;
    }
    std::ranges::reverse(way_);
  }

  struct Visit {
    std::uint32_t search = 0;
    unsigned back = 0;
  };

  static constexpr std::uint32_t kMostToll = 25;
  /// Few tile sets can turn a way at every cell.
  static constexpr unsigned kTurnCost = 3;

  Mender* mender_;
  const Design::Paths* paths_;
  const Neighbours* neighbours_;
  Network network_;
  /// By side: the entries with an exit there, and those without.
  std::vector<Mender::Set> open_;
  std::vector<Mender::Set> shut_;
  Mender::Set solid_;
  Mender::Set anything_;
  unsigned effort_ = 0;
  unsigned most_effort_ = 0;
  bool hopeless_ = false;
  std::vector<Mender::Need> needs_;
  std::vector<Step> way_;
  std::vector<Visit> visits_;
  std::uint32_t searches_ = 0;
  std::array<std::vector<Cell>, kMostToll + 12> queue_;
  std::unordered_map<Cell, std::uint32_t> tolls_;
};

}  // namespace

std::unique_ptr<Goal> paths_goal(Mender& mender, const Design::Paths& paths) {
  return std::make_unique<PathsGoal>(mender, paths);
}

}  // namespace holm::design
