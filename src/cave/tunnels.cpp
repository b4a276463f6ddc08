// Every room but the main one seeps into the rock, fastest where that is soft, until it meets
// another. The way it came is then dug out. Rock of random hardness makes such ways wander.

#include <algorithm>

#include "base/groups.hpp"
#include "cave/rock.hpp"
#include "field/regions.hpp"
#include "holm/random.hpp"

namespace holm::cave {
namespace {

/// For each region, whether it has painted floor.
std::vector<bool> painted_regions(const Regions& regions, const BitGrid& floors) {
  std::vector<bool> painted(regions.sizes.size());
  if (floors.count() > 0) {
    for (const Regions::Run& run : regions.runs) {
      for (std::size_t x = run.first; x < run.end && !painted[run.region]; ++x) {
        painted[run.region] = floors.at(x, run.row);
      }
    }
  }
  return painted;
}

class Digger {
 public:
  Digger(BitGrid& walls, const BitGrid& fixed_walls, const Regions& rooms, double width,
         std::uint64_t seed)
      : walls_(&walls),
        fixed_(&fixed_walls),
        shell_(walls),
        radius_(width / 2),
        seed_(seed),
        owners_(shell_.size(), kFixed),
        groups_(rooms.sizes.size()) {
    for (std::size_t row = 0; row < walls.rows() * walls.layers(); ++row) {
      const auto west = owners_.begin() + shell_.number(cell_in(walls, 0, row));
      fixed_walls.for_each_run(false, row, 0, [&](std::size_t first, std::size_t end) {
        std::fill_n(west + static_cast<std::ptrdiff_t>(first), end - first, kFree);
      });
    }
  }

  void add_floor(const Regions::Run& run, bool seeps) {
    const std::uint32_t first = shell_.number(cell_in(*walls_, run.first, run.row));
    for (std::uint32_t cell = first; cell < first + run.end - run.first; ++cell) {
      owners_[cell] = run.region << kSideBits | kFloor;
      if (seeps) {
        queue_[0].push_back(cell);
      }
    }
  }

  /// Calls `dug` after each tunnel.
  void dig(std::uint32_t main, const Control& control, const std::function<void()>& dug) {
    for (std::size_t time = 0, idle = 0; idle < queue_.size() && !control.cancelled(); ++time) {
      std::vector<std::uint32_t>& due = queue_[time % queue_.size()];
      idle = due.empty() ? idle + 1 : 0;
      for (const std::uint32_t cell : due) {
        if (group_of(cell) != groups_.find(main)) {
          seep(cell, time, dug);
        }
      }
      due.clear();
    }
  }

 private:
  /// An owner is a room's number, and in its low bits the side that leads back to the room.
  static constexpr unsigned kSideBits = 3;
  static constexpr std::uint32_t kFloor = 7;
  static constexpr std::uint32_t kFree = UINT32_MAX;
  static constexpr std::uint32_t kFixed = UINT32_MAX - 1;
  static constexpr std::uint32_t kHardest = 15;

  std::size_t group_of(std::uint32_t cell) { return groups_.find(owners_[cell] >> kSideBits); }

  void seep(std::uint32_t cell, std::size_t time, const std::function<void()>& dug) {
    for (std::uint32_t side = 0; side < shell_.steps().size(); ++side) {
      const std::uint32_t next = cell + shell_.steps()[side];
      if (owners_[next] == kFree) {
        owners_[next] = (owners_[cell] & ~kFloor) | (side ^ 1U);
        const std::uint32_t hardness = Random(seed_, next).below(4);
        queue_[(time + 1 + hardness * hardness * kHardest / 10) % queue_.size()].push_back(next);
      } else if (owners_[next] != kFixed && group_of(next) != group_of(cell)) {
        groups_.join(group_of(next), group_of(cell));
        dig_back(cell);
        dig_back(next);
        dug();
      }
    }
  }

  void dig_back(std::uint32_t cell) {
    Random random(seed_, ~std::uint64_t{cell});
    double girth = 0.7 + 0.5 * random.fraction();
    for (;; cell += shell_.steps()[owners_[cell] & kFloor]) {
      dig_ball(shell_.cell(cell), radius_ * girth);
      girth = std::clamp(girth + 0.4 * (random.fraction() - 0.5), 0.7, 1.3);
      if ((owners_[cell] & kFloor) == kFloor) {
        return;
      }
    }
  }

  void dig_ball(CaveCell centre, double radius) {
    const auto reach = static_cast<std::size_t>(radius);
    const auto along = [&](std::size_t middle, std::size_t length, const auto& visit) {
      for (std::size_t at = middle - std::min(middle, reach); at <= middle + reach && at < length;
           ++at) {
        visit(at, static_cast<double>((at - middle) * (at - middle)));
      }
    };
    along(centre.layer, walls_->layers(), [&](std::size_t layer, double up) {
      along(centre.y, walls_->rows(), [&](std::size_t y, double down) {
        along(centre.x, walls_->width(), [&](std::size_t x, double across) {
          if (up + down + across <= radius * radius && !fixed_->at(x, y, layer)) {
            walls_->set(false, x, y, layer);
          }
        });
      });
    });
  }

  BitGrid* walls_;
  const BitGrid* fixed_;
  Shell shell_;
  double radius_;
  std::uint64_t seed_;
  std::vector<std::uint32_t> owners_;
  Groups groups_;
  /// The cells that seep at each time, in a ring.
  std::array<std::vector<std::uint32_t>, kHardest + 1> queue_;
};

}  // namespace

Joining join_rooms(BitGrid& walls, const CavePaint& fixed, const CaveParams& params,
                   std::uint64_t seed, const Control& control,
                   const CaveGenerator::Observer& observer) {
  Joining joining;
  {
    const Regions rooms(walls, false);
    const std::vector<bool> painted = painted_regions(rooms, fixed.floors);
    const std::uint32_t main = rooms.largest();
    Digger digger(walls, fixed.walls, rooms, params.tunnel_width, seed);
    for (const Regions::Run& run : rooms.runs) {
      if (run.region == main || painted[run.region] ||
          rooms.sizes[run.region] >= static_cast<std::uint64_t>(params.smallest_room)) {
        digger.add_floor(run, run.region != main);
      } else {
        walls.set_run(run.first, run.end, run.row);
      }
    }
    digger.dig(main, control, [&] {
      ++joining.tunnels;
      if (observer) {
        observer(walls);
      }
    });
  }

  // What painted walls still keep apart is filled in.
  const Regions left(walls, false);
  const std::uint32_t main = left.largest();
  for (const Regions::Run& run : left.runs) {
    if (run.region == main) {
      continue;
    }
    walls.set_run(run.first, run.end, run.row);
    for (std::size_t x = run.first; x < run.end && !joining.cut_off; ++x) {
      if (fixed.floors.at(x, run.row)) {
        joining.cut_off = cell_in(walls, x, run.row);
      }
    }
  }
  return joining;
}

}  // namespace holm::cave
