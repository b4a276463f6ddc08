#pragma once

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

template <typename T>
constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

}  // namespace holm
