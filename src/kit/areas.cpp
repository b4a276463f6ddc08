#include "kit/areas.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/groups.hpp"
#include "holm/constraints.hpp"
#include "kit/outline.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {
namespace {

constexpr std::size_t kEast = 0;
constexpr std::size_t kSouth = 2;

/// Covers floors with level rectangles, each grown east and then south as far as it goes.
std::vector<std::array<Vec3, 4>> patches_of(std::span<const Floor> floors, std::vector<bool> open,
                                            const Frame& frame) {
  std::vector<std::array<Vec3, 4>> patches;
  for (std::uint32_t first = 0; first < floors.size(); ++first) {
    const auto joins = [&](std::uint32_t other) {
      return other != Floor::kNone && open[other] &&
             std::abs(floors[other].y - floors[first].y) <= 2 * frame.tolerance;
    };
    std::vector<std::uint32_t> row;
    for (std::uint32_t next = first; joins(next); next = floors[next].next[kEast]) {
      row.push_back(next);
    }
    std::uint32_t last = Floor::kNone;
    while (!row.empty() && std::ranges::all_of(row, joins)) {
      last = row.back();
      for (std::uint32_t& floor : row) {
        open[floor] = false;
        floor = floors[floor].next[kSouth];
      }
    }
    if (last != Floor::kNone) {
      const float half = frame.cell.x / kColumns / 2;
      const Vec3 low = point_of(floors[first], frame) - Vec3{half, 0, half};
      const Vec3 high = point_of(floors[last], frame) + Vec3{half, 0, half};
      patches.push_back(
          {low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}});
    }
  }
  return patches;
}

Vec3 nearest_to(Vec3 target, std::span<const Vec3> points) {
  return std::ranges::min(points, {},
                          [&](Vec3 point) { return dot(point - target, point - target); });
}

}  // namespace

CellOffset beyond(CellOffset cell, Side side) {
  const auto [axis, high] = axis_of(side);
  cell[axis] += high ? 1 : -1;
  return cell;
}

Areas::Areas(const Piece& piece, const Frame& frame, const Walker& walker,
             std::vector<Floor> floors)
    : cells_(piece.cells),
      frame_(frame),
      walker_(walker),
      margin_(std::max(1, static_cast<int>(std::ceil(
                              std::min(walker.radius / frame.cell.x, 1.0F) * kColumns - 0.01F)))),
      floors_(std::move(floors)),
      area_of_(floors_.size(), kNoArea) {
  find_thresholds();
  number_areas();
}

void Areas::find_thresholds() {
  const auto has = [&](CellOffset cell) { return std::ranges::count(cells_, cell) > 0; };
  for (std::uint32_t index = 0; index < floors_.size(); ++index) {
    const Floor& floor = floors_[index];
    const float storeys = std::clamp(floor.y / frame_.cell.y, -1.0F, float{kLongestPiece});
    CellOffset cell{floor.x / kColumns, static_cast<int>(std::floor(storeys + 1e-3F)),
                    floor.z / kColumns};
    // A floor in the very top of the piece belongs to the cell under it.
    cell[1] -= !has(cell) && storeys - static_cast<float>(cell[1]) < 0.01F ? 1 : 0;
    const float height = floor.y - frame_.position_of(cell).y;
    const auto add = [&](bool touches, Side side) {
      if (touches && floor.clearance >= margin_ && has(cell) && !has(beyond(cell, side))) {
        thresholds_.push_back({cell, side, index});
      }
    };
    add(floor.x % kColumns == kColumns - 1, Side::kEast);
    add(floor.x % kColumns == 0, Side::kWest);
    add(floor.z % kColumns == kColumns - 1, Side::kSouth);
    add(floor.z % kColumns == 0, Side::kNorth);
    add(height >= frame_.cell.y - walker_.climb, Side::kUp);
    add(height <= walker_.climb, Side::kDown);
  }
}

void Areas::number_areas() {
  Groups groups(floors_.size());
  for (std::uint32_t index = 0; index < floors_.size(); ++index) {
    for (const std::uint32_t next : floors_[index].next) {
      if (next != Floor::kNone &&
          std::min(floors_[index].clearance, floors_[next].clearance) >= margin_) {
        groups.join(index, next);
      }
    }
  }
  std::map<std::size_t, std::uint8_t> numbers;
  for (const Threshold& threshold : thresholds_) {
    if (count_ < Passage::kMostAreas &&
        numbers.emplace(groups.find(threshold.floor), count_).second) {
      ++count_;
    }
  }
  for (std::uint32_t index = 0; index < floors_.size(); ++index) {
    if (const auto found = numbers.find(groups.find(index)); found != numbers.end()) {
      area_of_[index] = found->second;
    }
  }
  std::erase_if(thresholds_,
                [&](const Threshold& threshold) { return area_of_[threshold.floor] == kNoArea; });
}

WalkArea Areas::area(std::uint8_t number) const {
  constexpr std::size_t kShortestBeach = kColumns / 4;
  std::vector<bool> members(floors_.size());
  std::vector<Vec3> points;
  std::vector<Vec3> shore;
  for (std::size_t index = 0; index < floors_.size(); ++index) {
    members[index] = area_of_[index] == number;
    if (members[index]) {
      points.push_back(point_of(floors_[index], frame_));
    } else if (floors_[index].shore) {
      shore.push_back(point_of(floors_[index], frame_));
    }
  }
  WalkArea area{nearest_to(mean_of(points), points),
                patches_of(floors_, members, frame_),
                kLongestPiece,
                0,
                {}};
  for (const Threshold& threshold : thresholds_) {
    if (members[threshold.floor]) {
      area.lowest = std::min(area.lowest, threshold.cell[1]);
      area.highest = std::max(area.highest, threshold.cell[1]);
    }
  }
  // The shore itself is too near the water to stand on, so the landing is the floor behind it.
  if (shore.size() >= kShortestBeach) {
    const Vec3 water = nearest_to(mean_of(shore), shore);
    const Vec3 landing = nearest_to(water, points);
    if (length(landing - water) <=
        2 * std::max(walker_.radius, frame_.cell.x / kColumns) + frame_.cell.x / kColumns) {
      area.landing = landing;
    }
  }
  return area;
}

void Areas::describe(Kit::Module& module) const {
  for (std::uint8_t number = 0; number < count_; ++number) {
    module.areas.push_back(area(number));
  }
  // Only the brinks of the open ground: not those of boulders, treetops and stairs.
  std::map<std::uint32_t, float> ground;
  for (const Threshold& threshold : thresholds_) {
    ground[floors_[threshold.floor].material] = floors_[threshold.floor].y;
  }
  for (const Floor& floor : floors_) {
    const auto found = ground.find(floor.material);
    if (floor.brink && found != ground.end() &&
        std::abs(floor.y - found->second) <= walker_.climb / 2) {
      // The column at the brink hangs partly in the air, so step back from it.
      const std::uint32_t back = std::ranges::max(floor.next, {}, [&](std::uint32_t next) {
        return next == Floor::kNone ? -1 : floors_[next].clearance;
      });
      if (back != Floor::kNone) {
        module.brinks.push_back(point_of(floors_[back], frame_));
      }
    }
  }
}

/// A side has a bit for each column and third of its height; a top or bottom, a grid of 8 by 8.
std::uint64_t Areas::places_of(Vec3 point, Side side) const {
  const auto slot = [](float share, int count) {
    return static_cast<unsigned>(
        std::clamp(share * static_cast<float>(count), 0.0F, static_cast<float>(count - 1)));
  };
  const float east = point.x / frame_.cell.x + 0.5F;
  const float south = point.z / frame_.cell.z + 0.5F;
  std::uint64_t places = 0;
  for (const float sign : {-1.0F, 1.0F}) {
    if (is_level(side)) {
      const unsigned band = slot((point.y + sign * walker_.climb / 2) / frame_.cell.y, 3);
      places |= std::uint64_t{1} << (band * kColumns +
                                     slot(axis_of(side).first == 0 ? south : east, kColumns));
    } else {
      places |= std::uint64_t{1} << (8 * slot(south + sign / kColumns, 8) + slot(east, 8));
      places |= std::uint64_t{1} << (8 * slot(south, 8) + slot(east + sign / kColumns, 8));
    }
  }
  return places;
}

std::vector<Exit> Areas::exits(CellOffset cell, Orientation orientation) const {
  std::vector<Exit> exits;
  const std::span<const Side> sides = sides_by_direction(true);
  for (std::size_t direction = 0; direction < sides.size(); ++direction) {
    const Side side = orient(sides[direction], inverse(orientation));
    // Every cell of a piece has all its areas, and they pass from cell to cell by their numbers.
    const bool inner = std::ranges::count(cells_, beyond(cell, side)) > 0;
    for (std::uint8_t number = 0; number < count_; ++number) {
      Exit exit{static_cast<std::uint8_t>(direction), number,
                inner ? std::uint64_t{1} << number : 0};
      std::vector<Vec3> points;
      for (const Threshold& threshold : thresholds_) {
        if (threshold.side == side && threshold.cell == cell &&
            area_of_[threshold.floor] == number) {
          points.push_back(orient(
              point_of(floors_[threshold.floor], frame_) - frame_.position_of(cell), orientation));
          exit.places |= places_of(points.back(), sides[direction]);
        }
      }
      if (exit.places != 0) {
        exit.point = inner ? Vec3{} : nearest_to(mean_of(points), points);
        exits.push_back(exit);
      }
    }
  }
  return exits;
}

}  // namespace holm::kit
