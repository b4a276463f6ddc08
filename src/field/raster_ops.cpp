#include "field/raster_ops.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "base/dispatch.hpp"
#include "base/maths.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/raster_ops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// The weighted sum of rows that are `stride` apart.
void sum_rows(const float* rows, std::size_t stride, std::span<const float> weights,
              std::span<float> sum) {
  for_floats(0, sum.size(), [&](auto tag, std::size_t x) HWY_ATTR {
    auto total = hn::Zero(tag);
    for (std::size_t row = 0; row < weights.size(); ++row) {
      total = total + hn::LoadU(tag, rows + row * stride + x) * hn::Set(tag, weights[row]);
    }
    hn::StoreU(total, tag, &sum[x]);
  });
}

void mark_above(std::span<const float> values, float level, std::span<BitGrid::Word> words) {
  for_floats(0, values.size(), [&](auto tag, std::size_t x) HWY_ATTR {
    words[x / BitGrid::kWordBits] |=
        BitGrid::Word{bits_of(tag, hn::LoadU(tag, &values[x]) > hn::Set(tag, level))}
        << (x % BitGrid::kWordBits);
  });
}

std::pair<float, float> least_and_most(std::span<const float> values) {
  const hn::ScalableTag<float> tag;
  auto least = hn::Set(tag, values.back());
  auto most = least;
  for_floats(0, values.size(), [&](auto part, std::size_t x) HWY_ATTR {
    const auto value = hn::Lanes(part) == 1 ? hn::Set(tag, values[x]) : hn::LoadU(tag, &values[x]);
    least = hn::Min(least, value);
    most = hn::Max(most, value);
  });
  // Adding zero makes both zeros one.
  return {hn::GetLane(hn::MinOfLanes(tag, least)) + 0.0F,
          hn::GetLane(hn::MaxOfLanes(tag, most)) + 0.0F};
}

}  // namespace
}  // namespace holm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm {
namespace {

/// Each of some new points along an axis, as a weighted sum of `length` old ones in a row.
struct Taps {
  Taps(std::size_t from, std::size_t to, std::size_t first, std::size_t count) {
    const double ratio = to > 1 ? static_cast<double>(from - 1) / static_cast<double>(to - 1) : 1;
    const double radius = ratio > 1 ? ratio : 2;
    const auto reach = static_cast<std::ptrdiff_t>(std::ceil(radius));
    const auto last = static_cast<std::ptrdiff_t>(from) - 1;
    length = std::min(from, static_cast<std::size_t>(2 * reach));
    weights.resize(count * length);
    starts.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
      const double centre = static_cast<double>(std::min(first + index, to - 1)) * ratio;
      const std::ptrdiff_t low = static_cast<std::ptrdiff_t>(centre) + 1 - reach;
      const std::ptrdiff_t start =
          std::clamp<std::ptrdiff_t>(low, 0, last + 1 - static_cast<std::ptrdiff_t>(length));
      const std::span<float> own = std::span(weights).subspan(index * length, length);
      float total = 0;
      for (std::ptrdiff_t at = low; at < low + 2 * reach; ++at) {
        const double away = std::abs(static_cast<double>(at) - centre);
        const auto weight =
            static_cast<float>(ratio > 1 ? std::max(0.0, 1 - away / radius) : catmull_rom(away));
        own[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(at, 0, last) - start)] += weight;
        total += weight;
      }
      std::ranges::transform(own, own.begin(), [&](float weight) { return weight / total; });
      starts.push_back(static_cast<std::size_t>(start));
    }
  }

  static double catmull_rom(double away) {
    return away < 1 ? 1 + away * away * (1.5 * away - 2.5)
                    : -0.5 * (away - 1) * (away - 2) * (away - 2);
  }

  [[nodiscard]] std::span<const float> of(std::size_t index) const {
    return {&weights[index * length], length};
  }

  void filter(const float* from, std::span<float> to) const {
    const auto run = [&](auto taps) {
      for (std::size_t index = 0; index < to.size(); ++index) {
        float sum = 0;
        for (std::size_t tap = 0; tap < taps; ++tap) {
          sum += from[starts[index] + tap] * weights[index * taps + tap];
        }
        to[index] = sum;
      }
    };
    // The usual length, as a constant that the compiler unrolls.
    length == 4 ? run(std::integral_constant<std::size_t, 4>()) : run(length);
  }

  std::size_t length;
  std::vector<std::size_t> starts;
  std::vector<float> weights;
};

/// The lower envelope of parabolas (Felzenszwalb and Huttenlocher, 2012), in place. The row holds
/// the distances along the columns, and then the straight ones.
void spread_along_row(std::span<float> row, std::vector<std::array<double, 3>>& envelope) {
  enum : std::uint8_t { kApex, kHeight, kFrom };
  envelope.clear();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto x = static_cast<double>(column);
    const double height = x * x + double{row[column]} * row[column];
    const auto crossing = [&] {
      return (height - envelope.back()[kHeight]) / (2 * (x - envelope.back()[kApex]));
    };
    while (!envelope.empty() && crossing() <= envelope.back()[kFrom]) {
      envelope.pop_back();
    }
    envelope.push_back({x, height, envelope.empty() ? -1 : crossing()});
  }
  auto lowest = envelope.begin();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto x = static_cast<double>(column);
    while (lowest + 1 != envelope.end() && lowest[1][kFrom] < x) {
      ++lowest;
    }
    row[column] =
        std::sqrt(static_cast<float>(x * (x - 2 * (*lowest)[kApex]) + (*lowest)[kHeight]));
  }
}

}  // namespace

// Rows are summed by vectors and filtered a point at a time, so that is done where they are fewest.
void resample(const Raster& from, const Window& window, Raster& part) {
  const auto sum = HOLM_DISPATCH(sum_rows);
  const Taps across(from.width, window.whole_width, window.x, part.width);
  const Taps down(from.height, window.whole_height, window.y, part.height);
  if (window.whole_height < from.height) {
    std::vector<float> row(from.width);
    const std::size_t left = across.starts.front();
    const std::span<float> used =
        std::span(row).subspan(left, across.starts.back() + across.length - left);
    for (std::size_t y = 0; y < part.height; ++y) {
      sum(&from.at(left, down.starts[y]), from.width, down.of(y), used);
      across.filter(row.data(), part.row(y));
    }
    return;
  }
  const std::size_t top = down.starts.front();
  Raster rows(part.width, down.starts.back() + down.length - top);
  for (std::size_t y = 0; y < rows.height; ++y) {
    across.filter(from.row(top + y).data(), rows.row(y));
  }
  for (std::size_t y = 0; y < part.height; ++y) {
    sum(rows.row(down.starts[y] - top).data(), rows.width, down.of(y), part.row(y));
  }
}

Raster resampled(const Raster& from, std::size_t width, std::size_t height) {
  if (width == from.width && height == from.height) {
    return from;
  }
  Raster whole(width, height);
  resample(from, {0, 0, width, height}, whole);
  return whole;
}

Raster shrunk(const Raster& from, double cells) {
  const double scale = std::min(1.0, std::sqrt(cells / static_cast<double>(from.values.size())));
  const auto scaled = [&](std::size_t length) {
    return 1 + static_cast<std::size_t>(std::ceil(static_cast<double>(length - 1) * scale));
  };
  return resampled(from, scaled(from.width), scaled(from.height));
}

Raster blurred(Raster raster, int passes) {
  static constexpr std::array kWeights{0.25F, 0.5F, 0.25F};
  const auto sum = HOLM_DISPATCH(sum_rows);
  Raster across(raster.width, raster.height + 2);
  std::vector<float> padded(raster.width + 2);
  for (; passes > 0; --passes) {
    for (std::size_t y = 0; y < across.height; ++y) {
      const std::span<const float> row =
          raster.row(std::clamp<std::size_t>(y, 1, raster.height) - 1);
      std::ranges::copy(row, padded.begin() + 1);
      padded.front() = row.front();
      padded.back() = row.back();
      sum(padded.data(), 1, kWeights, across.row(y));
    }
    sum(across.values.data(), raster.width, kWeights, raster.values);
  }
  return raster;
}

BitGrid above(const Raster& raster, float level) {
  const auto mark = HOLM_DISPATCH(mark_above);
  BitGrid grid(raster.width, raster.height);
  for (std::size_t y = 0; y < raster.height; ++y) {
    mark(raster.row(y), level, grid.row(y));
  }
  return grid;
}

Raster distances_to(const BitGrid& grid, bool on) {
  Raster distances(grid.width(), grid.rows(), static_cast<float>(grid.width() + grid.rows()));
  const auto carry = [&](std::size_t from, std::size_t to) {
    std::ranges::transform(distances.row(from), distances.row(to), distances.row(to).begin(),
                           [](float before, float own) { return std::min(before + 1, own); });
  };
  for (std::size_t y = 0; y < grid.rows(); ++y) {
    grid.for_each_run(on, y, 0, [&](std::size_t first, std::size_t end) {
      std::fill_n(&distances.at(first, y), end - first, 0.0F);
    });
    carry(std::max<std::size_t>(y, 1) - 1, y);
  }
  for (std::size_t y = grid.rows(); y > 1; --y) {
    carry(y - 1, y - 2);
  }
  std::vector<std::array<double, 3>> envelope;
  for (std::size_t y = 0; y < grid.rows(); ++y) {
    spread_along_row(distances.row(y), envelope);
  }
  return distances;
}

std::pair<float, float> range_of(const Raster& raster) {
  return HOLM_DISPATCH(least_and_most)(raster.values);
}

}  // namespace holm
#endif
