#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

#ifdef __FAST_MATH__
#error "Holm promises the same bits on every machine, which fast-math breaks"
#endif

namespace holm {

/// log2(`value`) in units of 2^-16, rounded down, from integers alone. `value` is at least 1.
constexpr std::uint32_t log2_fixed(std::uint32_t value) {
  const auto whole = static_cast<std::uint32_t>(std::bit_width(value)) - 1;
  std::uint64_t mantissa = std::uint64_t{value} << (31 - whole);  // 1.0 is 2^31
  std::uint32_t result = whole;
  // Squaring doubles the logarithm, which moves its next binary digit before the point.
  for (int digit = 0; digit < 16; ++digit) {
    mantissa = (mantissa * mantissa) >> 31U;
    const auto carry = static_cast<std::uint32_t>(mantissa >> 32U);
    mantissa >>= carry;
    result = (result << 1U) | carry;
  }
  return result;
}

/// The cosine of up to a right angle, from its series.
constexpr double cos_degrees(double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  double sum = 1;
  for (int n = 20; n > 0; n -= 2) {
    sum = 1 - sum * angle * angle / (n * (n - 1));
  }
  return sum;
}

/// Of any angle up to many turns.
constexpr std::array<float, 2> cos_and_sin(float degrees) {
  const auto quarters = static_cast<std::int64_t>(degrees / 90) - (degrees < 0 ? 1 : 0);
  const double rest = degrees - 90.0 * static_cast<double>(quarters);
  const auto near = static_cast<float>(cos_degrees(rest));
  const auto far = static_cast<float>(cos_degrees(90 - rest));
  const std::array turns{near, -far, -near, far};
  return {turns[static_cast<std::size_t>(quarters & 3)],
          turns[static_cast<std::size_t>((quarters + 3) & 3)]};
}

/// The angle of a slope, to a thousandth of a degree (Abramowitz and Stegun, 4.4.47). Neither
/// length is negative, and one is above 0.
constexpr float degrees_of(float rise, float run) {
  const float t = std::min(rise, run) / std::max(rise, run);
  const float s = t * t;
  const float radians =
      t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
  const float degrees = radians * (180 / std::numbers::pi_v<float>);
  return rise > run ? 90 - degrees : degrees;
}

/// Term `index` (from 1) of 1, 1, 2, 1, 1, 2, 4, 1, ...: the schedule that is within a logarithm
/// of the best when the right scale is unknown (Luby, Sinclair and Zuckerman, 1993).
constexpr std::uint32_t luby(std::uint32_t index) {
  while (!std::has_single_bit(index + 1)) {
    index -= std::bit_floor(index) - 1;
  }
  return (index + 1) / 2;
}

template <typename T>
constexpr T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

/// Rounds down for negative values too. `divisor` is positive.
constexpr std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// From 0 at `low` to 1 at `high`, with no corner at either.
constexpr float smooth_step(float low, float high, float value) {
  const float share = std::clamp((value - low) / (high - low), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

/// Unlike `std::lerp`, this is the same sum in every standard library.
template <typename T>
constexpr T mix(T from, T to, float share) {
  return from + (to - from) * share;
}

template <typename T>
constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

}  // namespace holm
