// Points grow outwards from each other, as in Bridson (2007), and at the spacing itself, as in
// Roberts (2019). But nothing is tried and refused: a point looks at its neighbours once, finds
// which of 32 directions they leave free, and fills those.

#include "holm/scatter.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "base/dispatch.hpp"
#include "base/maths.hpp"
#include "holm/random.hpp"
#include "scatter/field.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scatter/scatter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::scattering::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

constexpr std::size_t kDirections = 32;
constexpr std::size_t kTwists = 16;

/// Evenly spaced directions. Each point takes one of several twists of them.
struct Compass {
  std::array<float, kDirections> x;
  std::array<float, kDirections> z;
};

constexpr std::array<Compass, kTwists> kCompasses = [] {
  std::array<Compass, kTwists> compasses{};
  for (std::size_t step = 0; step < kTwists * kDirections; ++step) {
    const auto [cosine, sine] =
        cos_and_sin(static_cast<float>(step) * 360 / (kTwists * kDirections));
    compasses[step % kTwists].x[step / kTwists] = cosine;
    compasses[step % kTwists].z[step / kTwists] = sine;
  }
  return compasses;
}();

/// The directions in which a step would end within `spacing` of a neighbour.
HWY_INLINE std::uint32_t blocked_by(float x, float z, const Compass& compass, float step,
                                    float spacing) {
  const hn::CappedTag<float, 16> tag;
  const auto limit =
      hn::Set(tag, (x * x + z * z + step * step - spacing * spacing) * (0.5F / step));
  std::uint32_t blocked = 0;
  for (std::size_t first = 0; first < kDirections; first += hn::Lanes(tag)) {
    const auto along = hn::LoadU(tag, &compass.x[first]) * hn::Set(tag, x) +
                       hn::LoadU(tag, &compass.z[first]) * hn::Set(tag, z);
    blocked |= bits_of(tag, along > limit) << first;
  }
  return blocked;
}

class Grower {
 public:
  Grower(const Field& field, float looseness, std::uint64_t seed)
      : field_(&field),
        looseness_(looseness),
        random_(seed),
        margin_(static_cast<std::int32_t>((2 + looseness) * field.widest()) + 2),
        stride_(static_cast<std::int32_t>(field.width()) + 2 * margin_ + kStrip),
        xs_(static_cast<std::size_t>(stride_) *
                static_cast<std::size_t>(static_cast<std::int32_t>(field.depth()) + 2 * margin_ +
                                         1),
            kEmpty),
        zs_(xs_) {
    places_.reserve(static_cast<std::size_t>(field.width() * field.depth() * 0.45) + 16);
  }

  /// Starts again wherever there is still room, which reaches every island of a mask.
  void cover(const Control& control) {
    control_ = &control;
    try_within(0, 0, field_->width(), field_->depth());
    const BitGrid& mask = field_->mask();
    const double across = field_->width() / static_cast<double>(mask.width());
    for (std::size_t row = 0; row < mask.rows() && !control.cancelled(); ++row) {
      const double down = field_->depth() / static_cast<double>(mask.rows());
      mask.for_each_run(true, row, 0, [&](std::size_t first, std::size_t end) {
        seed_within(static_cast<double>(first) * across, static_cast<double>(row) * down,
                    static_cast<double>(end - first) * across, down);
      });
    }
    if (mask.cells() == 0) {
      seed_within(0, 0, field_->width(), field_->depth());
    }
  }

  [[nodiscard]] std::span<const Place> places() const { return places_; }

 private:
  static constexpr float kEmpty = 1e9F;
  static constexpr std::int32_t kStrip = 8;

  [[nodiscard]] std::size_t index_of(std::int32_t column, std::int32_t row) const {
    return static_cast<std::size_t>(row + margin_) * static_cast<std::size_t>(stride_) +
           static_cast<std::size_t>(column + margin_);
  }

  /// Calls `visit(x, z)` with the way to each point within `radius`.
  template <typename Visit>
  HWY_INLINE void for_each_near(Place place, float radius, const Visit& visit) const {
    const hn::CappedTag<float, kStrip> tag;
    const std::int32_t reach = static_cast<std::int32_t>(radius) + 1;
    const std::int32_t bottom = reach + 1;
    // Up to 8 by 8 cells at a time, so that one loop visits all their points.
    for (std::int32_t top = -reach; top < bottom; top += kStrip) {
      for (std::int32_t left = -reach; left <= reach; left += kStrip) {
        std::array<float, std::size_t{kStrip} * kStrip> east;
        std::array<float, std::size_t{kStrip} * kStrip> south;
        std::uint64_t near = 0;
        const auto cells = static_cast<std::size_t>(std::min(kStrip, bottom - top) * kStrip);
        for (std::size_t cell = 0; cell < cells; cell += hn::Lanes(tag)) {
          const std::int32_t column = left + static_cast<std::int32_t>(cell % kStrip);
          const std::int32_t row = top + static_cast<std::int32_t>(cell / kStrip);
          const std::size_t index = index_of(place.column + column, place.row + row);
          const auto x = (hn::LoadU(tag, &xs_[index]) - hn::Set(tag, place.x)) +
                         (hn::Iota(tag, 0) + hn::Set(tag, static_cast<float>(column)));
          const auto z = (hn::LoadU(tag, &zs_[index]) - hn::Set(tag, place.z)) +
                         hn::Set(tag, static_cast<float>(row));
          hn::StoreU(x, tag, &east[cell]);
          hn::StoreU(z, tag, &south[cell]);
          near |= std::uint64_t{bits_of(tag, x * x + z * z < hn::Set(tag, radius * radius))}
                  << cell;
        }
        for (; near != 0; near &= near - 1) {
          const auto cell = static_cast<std::size_t>(std::countr_zero(near));
          visit(east[cell], south[cell]);
        }
      }
    }
  }

  [[nodiscard]] bool has_room(Place place, float slack = 1) const {
    bool room = true;
    for_each_near(place, slack * field_->spacing_at(place),
                  [&](float /*x*/, float /*z*/) { room = false; });
    return room;
  }

  HWY_INLINE void add(Place place) {
    xs_[index_of(place.column, place.row)] = place.x;
    zs_[index_of(place.column, place.row)] = place.z;
    places_.push_back(place);
  }

  /// Tries each square of two cells in which no point lies: less often where the spacing is wide,
  /// and more often in a strip too thin to grow along.
  void seed_within(double left, double top, double width, double depth) {
    const int tries = std::min(width, depth) < 1 && !field_->varies() ? 8 : 1;
    for (std::int32_t row = 0; row < depth && !control_->cancelled(); row += 2) {
      for (std::int32_t column = 0; column < width; column += 2) {
        const Place corner{static_cast<std::int32_t>(left) + column,
                           static_cast<std::int32_t>(top) + row, 0, 0};
        const std::size_t first = index_of(corner.column, corner.row);
        const std::size_t under = first + static_cast<std::size_t>(stride_);
        if (std::min({xs_[first], xs_[first + 1], xs_[under], xs_[under + 1]}) != kEmpty) {
          continue;
        }
        const double ratio = field_->spacing_at(corner) / kSpacing;
        for (int left_to_try = column == 0 || ratio * ratio * random_.fraction() < 4 ? tries : 0;
             left_to_try > 0; --left_to_try) {
          try_within(left + column, top + row, std::min(2.0, width - column),
                     std::min(2.0, depth - row));
        }
      }
    }
  }

  void try_within(double left, double top, double width, double depth) {
    const double x = left + width * random_.fraction();
    seed_at(x, top + depth * random_.fraction());
  }

  void seed_at(double x, double z) {
    const Place place{static_cast<std::int32_t>(x), static_cast<std::int32_t>(z),
                      static_cast<float>(x - std::floor(x)), static_cast<float>(z - std::floor(z))};
    if (!field_->allows(place) || !has_room(place, 1 + looseness_ / 2)) {
      return;
    }
    add(place);
    for (std::size_t next = places_.size() - 1; next < places_.size(); ++next) {
      if (next % 65536 == 0 && control_->cancelled()) {
        return;
      }
      // One of the newest: at random, or rows would form, but near those in the cache.
      const auto newest =
          static_cast<std::uint32_t>(std::min<std::size_t>(places_.size() - next, 256));
      std::swap(places_[next], places_[places_.size() - 1 - random_.below(newest)]);
      grow_from(places_[next]);
    }
  }

  HWY_INLINE void grow_from(Place from) {
    std::uint64_t chance = random_.next();
    const Compass& compass = kCompasses[chance % kTwists];
    const float spacing = field_->spacing_at(from);
    const float step =
        spacing * (1.0001F + looseness_ * static_cast<float>(chance >> 4U & 0xffU) / 256);
    std::uint32_t free = ~0U;
    for_each_near(from, step + spacing, [&](float x, float z) HWY_ATTR {
      free &= ~blocked_by(x, z, compass, step, spacing);
    });
    for (chance >>= 12U; free != 0; chance >>= 5U) {
      const auto start = static_cast<int>(chance % kDirections);
      const auto direction =
          static_cast<std::size_t>(start + std::countr_zero(std::rotr(free, start))) % kDirections;
      const float x = compass.x[direction] * step;
      const float z = compass.z[direction] * step;
      const Place place = from.moved(x, z);
      free &= ~(1U << direction);
      // Where the spacing is wider than here, the neighbours so far have not said all.
      if (field_->allows(place) && (field_->spacing_at(place) <= spacing || has_room(place))) {
        add(place);
        free &= ~blocked_by(x, z, compass, step, spacing);
      }
    }
  }

  const Field* field_;
  const Control* control_ = nullptr;
  float looseness_;
  Random random_;
  std::int32_t margin_;
  std::int32_t stride_;
  /// The way into each cell of its point.
  std::vector<float> xs_;
  std::vector<float> zs_;
  std::vector<Place> places_;
};

void grow(const Field& field, float looseness, std::uint64_t seed, const Control& control,
          std::vector<Spot>& spots) {
  Grower grower(field, looseness, seed);
  grower.cover(control);
  spots.reserve(spots.size() + grower.places().size());
  for (const Place& place : grower.places()) {
    spots.push_back(field.spot_of(place));
  }
}

}  // namespace
}  // namespace holm::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm {
namespace scattering {
namespace {

auto chosen_grow() { return HOLM_DISPATCH(grow); }

}  // namespace
}  // namespace scattering

std::vector<Spot> scatter(const ScatterParams& params, const ScatterInputs& inputs,
                          std::uint64_t seed, const Control& control) {
  std::vector<Spot> spots = inputs.fixed;
  scattering::chosen_grow()(scattering::Field(params, inputs), static_cast<float>(params.looseness),
                            seed, control, spots);
  return spots;
}

}  // namespace holm
#endif
