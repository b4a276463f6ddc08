// A river agent starts at the coast, or on a river, where most water arrives. It climbs the way of
// most water to a source, and comes back down winding.

#include <algorithm>
#include <bit>
#include <cmath>
#include <queue>
#include <unordered_map>
#include <utility>

#include "base/maths.hpp"
#include "field/raster_ops.hpp"
#include "holm/noise.hpp"
#include "terrain/waters.hpp"

namespace holm::terrain {
namespace {

using Pixel = std::array<std::uint32_t, 2>;

/// A point of a river's middle line, in points of the terrain.
struct Knot {
  Point at;
  float catchment;
};

std::vector<Knot> smoothed(std::vector<Knot> knots, int passes) {
  for (; passes > 0; --passes) {
    Knot before = knots.front();
    for (std::size_t index = 1; index + 1 < knots.size(); ++index) {
      const Knot own = knots[index];
      const Knot& after = knots[index + 1];
      knots[index] = {(before.at + after.at + own.at * 2) * 0.25F,
                      (before.catchment + after.catchment + 2 * own.catchment) / 4};
      before = own;
    }
  }
  return knots;
}

/// Knots `step` apart along the same line, and its last.
std::vector<Knot> evenly(std::span<const Knot> knots, float step) {
  std::vector<Knot> even;
  float ahead = 0;
  for (std::size_t index = 0; index + 1 < knots.size(); ++index) {
    const Knot& from = knots[index];
    const Knot& to = knots[index + 1];
    const float span = length(to.at - from.at);
    while (ahead < span) {
      even.push_back(
          {mix(from.at, to.at, ahead / span), mix(from.catchment, to.catchment, ahead / span)});
      ahead += step;
    }
    ahead -= span;
  }
  even.push_back(knots.back());
  return even;
}

class Tracer {
 public:
  Tracer(Terrain& terrain, const Basins& basins, const RiverPlan& plan)
      : terrain_(&terrain),
        basins_(&basins),
        plan_(plan),
        taken_(terrain.heights.width, terrain.heights.height),
        used_(basins.heights.values.size()) {}

  std::vector<Course> trace() {
    const Drainage& drainage = basins_->drainage;
    float least = std::max(3.0F, static_cast<float>(drainage.order.size()) / 900);
    for (const std::uint32_t point : drainage.order) {
      const std::uint32_t outlet = drainage.receiver(point);
      if (drainage.steps[outlet] == 0 && drainage.catchments[point] >= 2 &&
          (basins_->heights.values[outlet] <= 0 ||
           (plan_.off_edge && on_edge(basins_->place_of(outlet))))) {
        starts_.push({drainage.catchments[point], point, kNoRiver});
        largest_ = std::max(largest_, drainage.catchments[point]);
      }
    }
    // Those that were too short try again, from smaller springs.
    for (int round = 0; round < 4; ++round) {
      std::vector<Start> failed;
      while (!starts_.empty() && std::cmp_less(courses_.size(), plan_.count)) {
        const Start start = starts_.top();
        starts_.pop();
        if (!try_river(start, least)) {
          failed.push_back(start);
        }
      }
      for (const Start& start : failed) {
        starts_.push(start);
      }
      least = round == 2 ? 1 : least / 3;
      plan_.shortest *= plan_.any_length ? 0.4F : 1;
    }
    return std::move(courses_);
  }

 private:
  static constexpr std::size_t kNoRiver = SIZE_MAX;

  struct Start {
    float worth;
    std::uint32_t point;
    std::size_t river;

    bool operator<(const Start& other) const {
      return std::pair(worth, point) < std::pair(other.worth, other.point);
    }
  };

  template <typename Visit>
  void for_each_donor(std::uint32_t point, const Visit& visit) const {
    const auto width = static_cast<std::uint32_t>(basins_->heights.width);
    for (const std::uint32_t row : {point - width, point, point + width}) {
      for (const std::uint32_t donor : {row - 1, row, row + 1}) {
        if (donor != point && basins_->drainage.receiver(donor) == point) {
          visit(donor);
        }
      }
    }
  }

  [[nodiscard]] std::vector<std::uint32_t> climb(std::uint32_t point, float least) const {
    const std::vector<float>& catchments = basins_->drainage.catchments;
    std::vector<std::uint32_t> way;
    while (point != 0 && catchments[point] >= least &&
           basins_->heights.values[point] <= plan_.top) {
      way.push_back(point);
      std::uint32_t best = 0;
      for_each_donor(point, [&](std::uint32_t donor) {
        best = best == 0 || catchments[donor] > catchments[best] ? donor : best;
      });
      point = best;
    }
    return way;
  }

  [[nodiscard]] bool on_edge(Point at) const {
    const Pixel pixel = pixel_at(at);
    return pixel[0] == 0 || pixel[1] == 0 || pixel[0] + 1 == taken_.width() ||
           pixel[1] + 1 == taken_.rows();
  }

  [[nodiscard]] Pixel pixel_at(Point at) const {
    const auto nearest = [](float value, std::size_t length) {
      return static_cast<std::uint32_t>(
          std::clamp(std::round(value), 0.0F, static_cast<float>(length - 1)));
    };
    return {nearest(at.x, taken_.width()), nearest(at.y, taken_.rows())};
  }

  static Point place_of(Pixel pixel) {
    return {static_cast<float>(pixel[0]), static_cast<float>(pixel[1])};
  }

  /// The nearest point within `reach` that is of the sea or a river, as asked.
  [[nodiscard]] std::optional<Pixel> nearest_water(Point at, float reach, bool sea) const {
    const Pixel low = pixel_at(at - Point{reach, reach});
    const Pixel high = pixel_at(at + Point{reach, reach});
    std::optional<Pixel> nearest;
    for (Pixel pixel = low; pixel[1] <= high[1]; ++pixel[1]) {
      for (pixel[0] = low[0]; pixel[0] <= high[0]; ++pixel[0]) {
        const bool wet =
            sea ? terrain_->heights.at(pixel[0], pixel[1]) <= 0 : taken_.at(pixel[0], pixel[1]);
        if (wet && (!nearest || length(place_of(pixel) - at) < length(place_of(*nearest) - at))) {
          nearest = pixel;
        }
      }
    }
    return nearest;
  }

  [[nodiscard]] float width_for(float catchment) const {
    return plan_.width * (0.1F + 0.9F * std::sqrt(std::min(1.0F, catchment / largest_)));
  }

  /// Bends are widest for wide rivers on flat land, and fade out at both ends.
  [[nodiscard]] std::vector<Knot> wound(std::span<const Knot> line, std::uint64_t key) const {
    const float widest = plan_.width / terrain_->spacing;
    const float step = std::max(0.4F, widest / 8);
    const std::vector<Knot> even = evenly(line, step);
    std::vector<Knot> bent = even;
    Random random(terrain_->seed, key);
    float phase = random_between(random, 0, 360);
    Raster whim(even.size(), 2);
    fill_with_noise(whim, {random.next(), 9.0 * widest, 2, 1}, 0, 0, step);
    for (std::size_t index = 1; index + 1 < even.size(); ++index) {
      const Point way = unit(even[std::min(index + 3, even.size() - 1)].at -
                             even[index - std::min<std::size_t>(index, 3)].at);
      const float size =
          0.2F * widest + 0.8F * width_for(even[index].catchment) / terrain_->spacing;
      phase +=
          360 * step / (9 * size) * std::max(0.2F, 1 + 1.3F * whim.at(even.size() - 1 - index, 1));
      const float ends =
          static_cast<float>(std::min(index, even.size() - 1 - index)) * step / (3 * size);
      const float swing = 4.2F * plan_.winding * size *
                          std::clamp(0.8F + 1.4F * whim.at(index, 0), 0.0F, 1.6F) *
                          smooth_step(0, 1, ends);
      const Point side = Point{-way.y, way.x} * swing;
      const auto level = [&](Point at) {
        return sample(basins_->heights, at.x / basins_->ratio.x, at.y / basins_->ratio.y);
      };
      const float valley = std::max(level(even[index].at + side), level(even[index].at - side)) -
                           level(even[index].at);
      const float freedom = 1 / (1 + std::max(0.0F, valley) / (0.35F * plan_.width));
      const auto [cosine, sine] = cos_and_sin(phase);
      bent[index].at =
          even[index].at + (side * sine - way * (0.7F * swing * sine * cosine)) * freedom;
    }
    return evenly(smoothed(std::move(bent), 3), 0.4F);
  }

  /// Follows the line until it meets water. False if it never does.
  bool follow(std::span<const Knot> line, River& river, Course& course) const {
    std::unordered_map<std::uint64_t, std::size_t> visited;
    for (const Knot& knot : line) {
      const Pixel pixel = pixel_at(knot.at);
      // Coming back to a point cuts off the loop.
      std::size_t& place = visited.try_emplace(number_of(pixel), river.path.size()).first->second;
      place = place < river.path.size() && river.path[place] == pixel ? place : river.path.size();
      river.path.resize(place + 1, pixel);
      river.widths.resize(place + 1, width_for(knot.catchment));
      course.middles.resize(place + 1, knot.at);
      if (terrain_->heights.at(pixel[0], pixel[1]) <= 0) {
        return true;
      }
      if (const std::optional<Pixel> met = nearest_water(place_of(pixel), 1, false)) {
        std::tie(river.joins, course.junction) = owners_.at(number_of(*met));
        river.path.push_back(*met);
        river.widths.push_back(river.widths.back());
        course.middles.push_back(place_of(*met));
        return true;
      }
    }
    return plan_.off_edge && on_edge(line.back().at);
  }

  static std::uint64_t number_of(Pixel pixel) { return std::uint64_t{pixel[1]} << 32U | pixel[0]; }

  bool try_river(const Start& start, float least) {
    const Drainage& drainage = basins_->drainage;
    const std::vector<std::uint32_t> way = climb(start.point, least);
    if (static_cast<float>(way.size()) * 1.5F * basins_->ratio.x * terrain_->spacing <
            plan_.shortest ||
        way.empty()) {
      return false;
    }
    std::vector<Knot> line;
    line.reserve(way.size() + 1);
    for (std::size_t index = way.size(); index-- > 0;) {
      line.push_back({basins_->place_of(way[index]), drainage.catchments[way[index]]});
    }
    const Point outlet = basins_->place_of(drainage.receiver(start.point));
    const bool to_sea = start.river == kNoRiver;
    const std::optional<Pixel> mouth = nearest_water(
        outlet, 3 * basins_->ratio.x + (to_sea ? 0 : 3 * plan_.width / terrain_->spacing), to_sea);
    line.push_back({mouth ? place_of(*mouth) : outlet, line.back().catchment});

    River river;
    Course course;
    if (!follow(wound(smoothed(std::move(line), 3), start.point), river, course) ||
        river.path.size() < 4 ||
        static_cast<float>(river.path.size()) * terrain_->spacing < plan_.shortest) {
      return false;
    }
    for (std::size_t index = 0; index + 1 < river.path.size(); ++index) {
      taken_.set(true, river.path[index][0], river.path[index][1]);
      owners_.try_emplace(number_of(river.path[index]), courses_.size(), index);
    }
    for (const std::uint32_t point : way) {
      used_[point] = true;
    }
    for (const std::uint32_t point : way) {
      for_each_donor(point, [&](std::uint32_t donor) {
        if (!used_[donor] && drainage.catchments[donor] >= 2) {
          starts_.push({2.5F * drainage.catchments[donor], donor, courses_.size()});
        }
      });
    }
    terrain_->rivers.push_back(std::move(river));
    courses_.push_back(std::move(course));
    return true;
  }

  Terrain* terrain_;
  const Basins* basins_;
  RiverPlan plan_;
  /// The points of the rivers so far but their last, and for each the river and the place in it.
  BitGrid taken_;
  std::unordered_map<std::uint64_t, std::pair<std::size_t, std::size_t>> owners_;
  std::vector<bool> used_;
  std::priority_queue<Start> starts_;
  float largest_ = 1;
  std::vector<Course> courses_;
};

}  // namespace

std::vector<Course> trace_rivers(Terrain& terrain, const Basins& basins, const RiverPlan& plan) {
  return Tracer(terrain, basins, plan).trace();
}

}  // namespace holm::terrain
