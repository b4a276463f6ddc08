#include "solver/kernel.hpp"

#include <array>
#include <bit>

#include "base/dispatch.hpp"
#include "base/maths.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solver/propagator-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::solver::HWY_NAMESPACE {
namespace {

/// The least of `count` keys, which is a multiple of `kKeyBatch`. Scanning a few hundred keys
/// without a branch costs less than keeping them sorted through every change.
HWY_INLINE std::uint32_t least_key(const std::uint32_t* keys, std::size_t count) {
  const hn::CappedTag<std::uint32_t, kKeyBatch / 4> tag;
  const std::size_t lanes = hn::Lanes(tag);
  auto least = hn::Set(tag, UINT32_MAX);
  for (const std::uint32_t* at = keys; at < keys + count; at += 4 * lanes) {
    const auto first = hn::Min(hn::Load(tag, at), hn::Load(tag, at + lanes));
    const auto second = hn::Min(hn::Load(tag, at + 2 * lanes), hn::Load(tag, at + 3 * lanes));
    least = hn::Min(least, hn::Min(first, second));
  }
  return hn::GetLane(hn::MinOfLanes(tag, least));
}

/// One of `count` tiles, by weight; or evenly, if all weigh nothing. Unless `kLength` is 0, that
/// many entries of `tiles` are read, and those past `count` are ignored.
template <std::uint32_t kLength>
HWY_INLINE Tile pick_among(Random& random, const std::uint32_t* weights, const Tile* tiles,
                           std::uint32_t count) {
  const std::uint32_t length = kLength == 0 ? count : kLength;
  const auto weight = [&](std::uint32_t i) {
    return weights[tiles[i]] & (0U - static_cast<std::uint32_t>(i < count));
  };
  std::uint32_t total = 0;
  for (std::uint32_t i = 0; i < length; ++i) {
    total += weight(i);
  }
  if (HWY_UNLIKELY(total == 0)) {
    return tiles[random.below(count)];
  }
  const std::uint32_t target = random.below(total);
  std::uint32_t sum = 0;
  std::uint32_t passed = 0;
  for (std::uint32_t i = 0; i + 1 < length; ++i) {
    sum += weight(i);
    passed += static_cast<std::uint32_t>(sum <= target);
  }
  return tiles[passed];
}

template <std::size_t kWords>
HWY_INLINE Tile pick_tile(Wave& wave, const Word* domain) {
  const std::uint32_t* const weights = wave.tables->weights.data();
  Tile* const tiles = wave.list.data();
  const std::uint32_t count = Bits<kWords>(wave).list(domain, tiles);
  // Most choices are among a few tiles, and a loop of fixed length is never mispredicted.
  return HWY_LIKELY(count <= kListBatch)
             ? pick_among<kListBatch>(wave.random, weights, tiles, count)
             : pick_among<0>(wave.random, weights, tiles, count);
}

template <std::size_t kWords, bool kSquare>
Stop advance(Wave& wave, std::uint64_t choices) {
  Propagator<kWords, kSquare> propagator(wave);
  const std::uint32_t* const keys = wave.keys.data() + kFirstSlot;
  const std::size_t key_count = round_up(wave.window.size(), kKeyBatch);
  for (;; --choices) {
    const std::uint32_t key = least_key(keys, key_count);
    if (key >= kDecidedKey) {
      return Stop::kWindowDone;
    }
    const Cell cell = wave.window[static_cast<std::uint16_t>(key) - kFirstSlot];
    if (choices == 0 || wave.revisions >= wave.budget) {
      wave.next_cell = cell;
      return Stop::kPaused;
    }
    const Tile tile = pick_tile<kWords>(wave, propagator.domain(cell));
    wave.decisions.push_back({cell, tile, propagator.trail_size()});
    ++wave.choices;
    propagator.place(cell, tile);
    if (!propagator.propagate()) {
      return Stop::kConflict;
    }
  }
}

template <std::size_t kWords, bool kSquare>
bool propagate(Wave& wave) {
  Propagator<kWords, kSquare> propagator(wave);
  // The kernel keys the cells that it narrows itself; the queued ones were changed from outside.
  for (std::size_t i = wave.queue_start; i < wave.queue_end; ++i) {
    propagator.refresh_key(wave.queue[i]);
  }
  return propagator.propagate();
}

template <std::size_t kWords>
void undo(Wave& wave, std::size_t trail_size) {
  Propagator<kWords, false>(wave).undo(trail_size);
}

template <std::size_t kWords>
void key_window(Wave& wave) {
  const Propagator<kWords, false> propagator(wave);
  std::size_t slot = kFirstSlot;
  for (const Cell cell : wave.window) {
    wave.cells[cell].slot = static_cast<std::uint16_t>(slot++);
    propagator.refresh_key(cell);
  }
  for (; (slot - kFirstSlot) % kKeyBatch != 0; ++slot) {
    wave.keys[slot] = UINT32_MAX;
  }
}

template <std::size_t kWords>
void find_support(Wave& wave, const Word* domain) {
  Support<kWords, false>(wave).find(domain, Bits<kWords>(wave).count(domain));
}

template <std::size_t kWords>
void read_tiles(const Wave& wave, std::span<Tile> tiles) {
  const Bits<kWords> bits(wave);
  const Word* domain = wave.domains.data();
  for (Tile& tile : tiles) {
    tile = bits.first(domain);
    domain += bits.words();
  }
}

template <std::size_t kWords>
Kernel kernel_of_width(const Wave& wave) {
  const bool square = wave.sides == 4 && wave.tables->directions == 4;
  return {square ? advance<kWords, true> : advance<kWords, false>,
          square ? propagate<kWords, true> : propagate<kWords, false>,
          undo<kWords>,
          key_window<kWords>,
          find_support<kWords>,
          read_tiles<kWords>};
}

Kernel kernel_for(const Wave& wave) {
  switch (wave.words) {
    case 1:
      return kernel_of_width<1>(wave);
    case 2:
      return kernel_of_width<2>(wave);
    case 4:
      return kernel_of_width<4>(wave);
    case 8:
      return kernel_of_width<8>(wave);
    default:
      return kernel_of_width<kWide>(wave);
  }
}

}  // namespace
}  // namespace holm::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::solver {

Kernel choose_kernel(const Wave& wave) { return HOLM_DISPATCH(kernel_for)(wave); }

}  // namespace holm::solver
#endif
