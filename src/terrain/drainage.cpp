#include "terrain/drainage.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/dispatch.hpp"
#include "field/raster_ops.hpp"
#include "holm/random.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/drainage.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::terrain::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// More than a diagonal step's length alone would give, which would favour the axes.
constexpr float kDiagonal = 0.8F;

void find_receivers(const Raster& heights, std::uint32_t key, std::span<std::int32_t> steps) {
  const auto width = static_cast<std::int32_t>(heights.width);
  const std::array<std::int32_t, 8> sides{1,         -1,        width,     -width,
                                          width + 1, width - 1, 1 - width, -1 - width};
  for (std::size_t y = 1; y + 1 < heights.height; ++y) {
    for_floats(
        y * heights.width + 1, (y + 1) * heights.width - 1,
        [&](auto tag, std::size_t point) HWY_ATTR {
          const hn::RebindToSigned<decltype(tag)> signed_tag;
          const hn::RebindToUnsigned<decltype(tag)> bits_tag;
          const float* const here = &heights.values[point];
          const auto height = hn::LoadU(tag, here);
          const auto number =
              hn::Iota(bits_tag, 0) + hn::Set(bits_tag, static_cast<std::uint32_t>(point));
          auto bits = scrambled((number * all(number, 0x9e3779b1U)) ^ all(number, key));
          auto steepest = hn::Zero(tag);
          auto step = hn::Zero(signed_tag);
          for (std::size_t side = 0; side < sides.size(); ++side, bits = hn::ShiftRight<4>(bits)) {
            const auto luck =
                hn::ConvertTo(tag, hn::BitCast(signed_tag, bits & all(bits, 15))) + hn::Set(tag, 9);
            const auto fall = (height - hn::LoadU(tag, here + sides[side])) * luck *
                              hn::Set(tag, side < 4 ? 1 : kDiagonal);
            step = hn::IfThenElse(hn::RebindMask(signed_tag, fall > steepest),
                                  hn::Set(signed_tag, sides[side]), step);
            steepest = hn::Max(steepest, fall);
          }
          hn::StoreU(hn::IfThenElseZero(hn::RebindMask(signed_tag, height > hn::Zero(tag)), step),
                     signed_tag, &steps[point]);
        });
  }
}

}  // namespace
}  // namespace holm::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::terrain {
namespace {

/// Points by height, roughly: first in, first out within each of many narrow bands. The bands are
/// narrowest low down, where land is flattest.
class Rising {
 public:
  Rising(std::size_t points, float lowest, float highest)
      : bands_(std::clamp<std::size_t>(points / 4, 256, 16384)),
        lowest_(lowest),
        scale_(static_cast<float>(bands_ - 1) / std::sqrt(std::max(highest - lowest, 1e-6F))),
        next_(points + bands_, kNone),
        last_(bands_) {
    // Each band's list starts at an entry of its own, after those of the points.
    for (std::size_t band = 0; band < bands_; ++band) {
      last_[band] = static_cast<std::uint32_t>(points + band);
    }
  }

  /// It must be no lower than the point being visited.
  void add(std::uint32_t point, float height) {
    const auto band =
        std::min(bands_ - 1, static_cast<std::size_t>(std::sqrt(height - lowest_) * scale_));
    next_[std::exchange(last_[band], point)] = point;
  }

  template <typename Visit>
  void drain(const Visit& visit) {
    for (std::size_t head = next_.size() - bands_; head < next_.size(); ++head) {
      for (std::uint32_t point = next_[head]; point != kNone; point = next_[point]) {
        visit(point);
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::size_t bands_;
  float lowest_;
  float scale_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> last_;
};

}  // namespace

// Priority-flood (Barnes, Lehman and Mulla, 2014): the water rises from the outlets.
Raster filled(Raster heights, float fall, std::uint64_t seed) {
  if (heights.width < 3 || heights.height < 3) {
    return heights;
  }
  const auto width = static_cast<std::uint32_t>(heights.width);
  const std::array<std::uint32_t, 8> sides{1,         0U - 1,    width,     0U - width,
                                           width + 1, width - 1, 1 - width, 0U - 1 - width};
  std::vector<float>& values = heights.values;
  std::vector<std::uint8_t> open(values.size());
  for (std::size_t y = 1; y + 1 < heights.height; ++y) {
    std::transform(&heights.at(1, y), &heights.at(width - 1, y), &open[y * width + 1],
                   [](float height) { return height > 0 ? 1 : 0; });
  }
  const auto [lowest, highest] = range_of(heights);
  Rising queue(values.size(), std::max(0.0F, lowest), std::max(0.0F, highest));
  Random random(seed);
  const auto reach = [&](std::uint32_t point, float from, float distance) {
    const float least =
        from + fall * distance * (0.1F + static_cast<float>(random.next() >> 56U) / 128);
    values[point] = std::max(values[point], fall > 0 ? std::max(least, from * 1.000001F) : from);
    queue.add(point, values[point]);
  };
  std::vector<std::uint32_t> shore;
  for (std::uint32_t point = width; point + width < values.size(); ++point) {
    if (open[point] == 0 ||
        (open[point - 1] & open[point + 1] & open[point - width] & open[point + width]) != 0) {
      continue;
    }
    float outlet = highest;
    for (const std::uint32_t side : sides) {
      outlet = open[point + side] == 0 ? std::min(outlet, values[point + side]) : outlet;
    }
    reach(point, std::max(0.0F, outlet), 1);
    shore.push_back(point);
  }
  for (const std::uint32_t point : shore) {
    open[point] = 0;
  }
  queue.drain([&](std::uint32_t point) {
    unsigned found = 0;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      found |= unsigned{open[point + sides[side]]} << side;
    }
    for (; found != 0; found &= found - 1) {
      const auto side = static_cast<std::size_t>(std::countr_zero(found));
      open[point + sides[side]] = 0;
      // NOLINTNEXTLINE(modernize-use-std-numbers)
      reach(point + sides[side], values[point], side < 4 ? 1 : 1.414F);
    }
  });
  return heights;
}

void Drainage::route(const Raster& heights, std::uint64_t seed) {
  const std::size_t points = heights.values.size();
  steps.assign(points, 0);
  HOLM_DISPATCH(find_receivers)(heights, static_cast<std::uint32_t>(Random(seed).next()), steps);
  donors_.assign(points, 0);
  catchments.assign(points, 1);
  // A point without a receiver counts as its own donor, so its turn never comes.
  for (std::uint32_t point = 0; point < points; ++point) {
    ++donors_[receiver(point)];
  }
  order.resize(points + 1);
  std::size_t count = 0;
  for (std::uint32_t point = 0; point < points; ++point) {
    order[count] = point;
    count += donors_[point] == 0 ? 1U : 0U;
  }
  for (std::size_t next = 0; next < count; ++next) {
    const std::uint32_t to = receiver(order[next]);
    catchments[to] += catchments[order[next]];
    order[count] = to;
    count += --donors_[to] == 0 ? 1U : 0U;
  }
  order.resize(count);
}

}  // namespace holm::terrain
#endif
