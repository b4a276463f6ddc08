#include "automata/soup.hpp"

#include <algorithm>

#include "base/dispatch.hpp"
#include "base/maths.hpp"
#include "holm/random.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "automata/soup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::automata::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// `drift` has a value for every bit of `words`, and `first` numbers the first of them.
void fill_row(std::span<BitGrid::Word> words, const float* drift, float fill, std::uint32_t first,
              std::uint32_t key) {
  const hn::ScalableTag<float> tag;
  const hn::RebindToUnsigned<decltype(tag)> bits_tag;
  const hn::RebindToSigned<decltype(tag)> signed_tag;
  auto cell = hn::Iota(bits_tag, 0) + hn::Set(bits_tag, first);
  for (BitGrid::Word& word : words) {
    word = 0;
    for (std::size_t bit = 0; bit < BitGrid::kWordBits;
         bit += hn::Lanes(tag), drift += hn::Lanes(tag)) {
      const auto bits = scrambled((cell * all(cell, 0x9e3779b1U)) ^ all(cell, key));
      const auto draw = hn::ConvertTo(tag, hn::BitCast(signed_tag, hn::ShiftRight<8>(bits))) *
                        hn::Set(tag, 0x1p-24F);
      word |= BitGrid::Word{bits_of(tag, draw < hn::LoadU(tag, drift) + hn::Set(tag, fill))} << bit;
      cell = cell + all(cell, static_cast<std::uint32_t>(hn::Lanes(tag)));
    }
  }
}

}  // namespace
}  // namespace holm::automata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::automata {

BitGrid random_cells(const Soup& soup, const Rectangle& area, std::size_t layers) {
  constexpr std::size_t kBand = 32;
  BitGrid cells(static_cast<std::size_t>(area.width), static_cast<std::size_t>(area.height),
                layers);
  const auto fill_one = HOLM_DISPATCH(fill_row);
  Raster drift(round_up(cells.width(), BitGrid::kWordBits), std::min(kBand, cells.rows()));
  for (std::size_t layer = 0; layer < layers; ++layer) {
    for (std::size_t row = 0; row < cells.rows(); ++row) {
      const std::int64_t y = area.y + static_cast<std::int64_t>(row);
      if (row % kBand == 0 && soup.drift.amplitude != 0) {
        // The districts lean, so that they differ from one layer to the next too.
        const auto lean = static_cast<std::int64_t>(layer);
        fill_with_noise(drift, soup.drift, area.x + lean, y + lean / 2);
      }
      const std::uint64_t key =
          Random(Random(soup.seed, layer).next(), static_cast<std::uint64_t>(y)).next();
      const std::span<BitGrid::Word> words = cells.row(row, layer);
      fill_one(words, drift.row(row % kBand).data(), static_cast<float>(soup.fill),
               static_cast<std::uint32_t>(area.x), static_cast<std::uint32_t>(key));
      words.back() &= cells.last_mask();
    }
  }
  return cells;
}

}  // namespace holm::automata
#endif
