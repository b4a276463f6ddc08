// Each bit of a vector is a cell. Neighbours are counted by adders made of bitwise operations, with
// a vector for each binary digit of the count.

#include "automata/kernel.hpp"

#include <bit>
#include <utility>

#include "base/dispatch.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "automata/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holm::automata::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<Word, kVectorWords> kTag;
using Cells = hn::Vec<decltype(kTag)>;
using Terms = Kernel::Terms;

/// The lowest digit is first.
template <std::size_t kDigits>
using Count = std::array<Cells, kDigits>;

/// The sum of three bits.
HWY_INLINE Count<2> add_bits(Cells a, Cells b, Cells c) {
#if HWY_TARGET == HWY_AVX3
  constexpr int kMajority = 0xe8;
  return {hn::Xor3(a, b, c), Cells{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kMajority)}};
#else
  const Cells differ = a ^ b;
  return {differ ^ c, (a & b) | (differ & c)};
#endif
}

template <std::size_t kDigits>
HWY_INLINE Count<kDigits + 2> add(const Count<kDigits>& a, const Count<kDigits>& b,
                                  const Count<kDigits>& c) {
  Count<kDigits + 2> sum;
  Count<2> before = add_bits(a[0], b[0], c[0]);
  Count<2> column = add_bits(a[1], b[1], c[1]);
  sum[0] = before[0];
  sum[1] = before[1] ^ column[0];
  Cells carry = before[1] & column[0];
  for (std::size_t digit = 2; digit < kDigits; ++digit) {
    before = std::exchange(column, add_bits(a[digit], b[digit], c[digit]));
    const Count<2> with_carry = add_bits(before[1], column[0], carry);
    sum[digit] = with_carry[0];
    carry = with_carry[1];
  }
  sum[kDigits] = column[1] ^ carry;
  sum[kDigits + 1] = column[1] & carry;
  return sum;
}

HWY_INLINE Cells west_of(const Word* at) {
  return hn::ShiftLeft<1>(hn::Load(kTag, at)) | hn::ShiftRight<63>(hn::LoadU(kTag, at - 1));
}

HWY_INLINE Cells east_of(const Word* at) {
  return hn::ShiftRight<1>(hn::Load(kTag, at)) | hn::ShiftLeft<63>(hn::LoadU(kTag, at + 1));
}

/// Of each cell and the two beside it.
HWY_INLINE Count<2> count_row(const Word* at) {
  return add_bits(west_of(at), east_of(at), hn::Load(kTag, at));
}

/// Of that row and those over and under it, or in two dimensions of that row alone.
template <bool kCubes>
HWY_INLINE auto count_slice(const Word* at, std::size_t layer_stride) {
  if constexpr (kCubes) {
    return add(count_row(at - layer_stride), count_row(at), count_row(at + layer_stride));
  } else {
    return count_row(at);
  }
}

/// The `kTerms` terms from `kFirst` on, of which the first two are for `self` alone.
template <std::size_t kTerms, std::size_t kFirst = 0, typename Digits>
HWY_INLINE Cells evaluate(const Terms& terms, Cells self, const Digits& count) {
  if constexpr (kTerms == 2) {
    return hn::Set(kTag, terms[kFirst]) ^ (self & hn::Set(kTag, terms[kFirst + 1]));
  } else {
    constexpr std::size_t kHalf = std::bit_floor(kTerms - 1);
    return evaluate<kHalf, kFirst>(terms, self, count) ^
           (count[std::countr_zero(kHalf) - 1] &
            evaluate<kTerms - kHalf, kFirst + kHalf>(terms, self, count));
  }
}

/// Any rule. Counts stop at 9 or 27, so the terms past those are never needed.
template <bool kInCubes>
struct AnyRule {
  static constexpr bool kCubes = kInCubes;

  template <typename Digits>
  static HWY_INLINE Cells next(const Terms& terms, Cells self, const Digits& count) {
    return evaluate<kCubes ? 2 * 28 : 2 * 10>(terms, self, count);
  }
};

/// B3/S23: three cells live, or four with the cell itself.
struct Conway {
  static constexpr bool kCubes = false;

  static HWY_INLINE Cells next(const Terms& /*terms*/, Cells self, const Count<4>& count) {
    return hn::AndNot(count[0] ^ count[1], count[1] ^ count[2]) & (count[0] | self);
  }
};

/// Goes down one strip a vector wide at a time, so that each row is counted once and kept in
/// registers. Bands are low enough that the next strip finds its rows in the first cache.
template <typename Rule>
void sweep_strips(const Sweep& given, const Terms& given_terms) {
  constexpr std::size_t kBand = 48;
  // Copies, which no store to the cells can change.
  const Sweep sweep = given;
  const Terms terms = given_terms;
  for (std::size_t top = 0; top < sweep.rows; top += kBand) {
    const std::size_t end = std::min(sweep.rows, top + kBand) * sweep.stride;
    for (std::size_t word = 0; word < sweep.words; word += hn::Lanes(kTag)) {
      const Cells mask = hn::Load(kTag, sweep.mask + word);
      const Word* const first = sweep.from + top * sweep.stride + word;
      auto north = count_slice<Rule::kCubes>(first - sweep.stride, sweep.layer_stride);
      auto middle = count_slice<Rule::kCubes>(first, sweep.layer_stride);
#pragma GCC unroll 3
      for (std::size_t at = top * sweep.stride + word; at < end; at += sweep.stride) {
        const auto south =
            count_slice<Rule::kCubes>(sweep.from + at + sweep.stride, sweep.layer_stride);
        const Cells self = hn::Load(kTag, sweep.from + at);
        hn::Store(Rule::next(terms, self, add(north, middle, south)) & mask, kTag, sweep.to + at);
        north = middle;
        middle = south;
      }
    }
  }
}

void sweep_lines(const Sweep& sweep, const Terms& terms) {
  for (std::size_t row = 0; row < sweep.rows; ++row) {
    for (std::size_t word = 0; word < sweep.words; word += hn::Lanes(kTag)) {
      const std::size_t at = row * sweep.stride + word;
      const Count<2> sides{east_of(sweep.from + at), west_of(sweep.from + at)};
      const Cells next = evaluate<8>(terms, hn::Load(kTag, sweep.from + at), sides);
      hn::Store(next & hn::Load(kTag, sweep.mask + word), kTag, sweep.to + at);
    }
  }
}

Kernel::Function function_for(const CellRule& rule) {
  if (rule.dimensions == 1) {
    return sweep_lines;
  }
  if (rule.dimensions == 3) {
    return sweep_strips<AnyRule<true>>;
  }
  return rule == CellRule{} ? sweep_strips<Conway> : sweep_strips<AnyRule<false>>;
}

}  // namespace
}  // namespace holm::automata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::automata {

Kernel::Kernel(const CellRule& rule) : function_(HOLM_DISPATCH(function_for)(rule)) {
  const std::uint32_t survival = rule.dimensions == 1 ? rule.survival : rule.survival << 1U;
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    terms_[term] = ((term % 2 == 0 ? rule.birth : survival) >> (term / 2) & 1U) != 0 ? ~Word{0} : 0;
  }
  // The Moebius transform, from a truth table to products.
  for (std::size_t bit = 1; bit < terms_.size(); bit *= 2) {
    for (std::size_t term = bit; term < terms_.size(); term = (term + 1) | bit) {
      terms_[term] ^= terms_[term ^ bit];
    }
  }
}

}  // namespace holm::automata
#endif
