// Helpers for vector code. Included once for each instruction set.

#if defined(HOLM_BASE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLM_BASE_LANES_INL
#undef HOLM_BASE_LANES_INL
#else
#define HOLM_BASE_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace holm::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `work(tag, index)` over the floats from `first` up to `end`: a whole vector at a time, and
/// then one at a time.
template <typename Work>
HWY_INLINE void for_floats(std::size_t first, std::size_t end, const Work& work) {
  const hn::ScalableTag<float> whole;
  for (; first + hn::Lanes(whole) <= end; first += hn::Lanes(whole)) {
    work(whole, first);
  }
  for (; first < end; ++first) {
    work(hn::CappedTag<float, 1>(), first);
  }
}

/// The constant, in each lane of a vector like `like`.
template <typename Vector>
HWY_INLINE Vector all(Vector /*like*/, hn::TFromV<Vector> value) {
  return hn::Set(hn::DFromV<Vector>(), value);
}

template <typename Vector>
HWY_INLINE Vector within_one(Vector value) {
  return hn::Min(hn::Max(value, all(value, 0)), all(value, 1));
}

/// From 0 at 0 to 1 at 1, with no corner at either.
template <typename Vector>
HWY_INLINE Vector eased(Vector value) {
  const Vector share = within_one(value);
  return share * share * (all(value, 3) - share - share);
}

/// A bit for each lane.
template <typename Tag, typename Mask>
HWY_INLINE std::uint32_t bits_of(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bytes));
}

/// 32 well-mixed bits in each lane, by the finaliser of MurmurHash3.
template <typename Vector>
HWY_INLINE Vector scrambled(Vector bits) {
  bits = (bits ^ hn::ShiftRight<16>(bits)) * all(bits, 0x85ebca6bU);
  bits = (bits ^ hn::ShiftRight<13>(bits)) * all(bits, 0xc2b2ae35U);
  return bits ^ hn::ShiftRight<16>(bits);
}

}  // namespace holm::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
