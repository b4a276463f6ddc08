// Perlin noise on a grid. Between two rows of the lattice, the samples of one column are a fixed
// blend of four numbers. Those are found once, which leaves four products for each sample.

#include "holm/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/maths.hpp"
#include "holm/random.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// Samples are made in blocks that stay in the cache through all octaves.
constexpr std::size_t kBlockWidth = 1024;
constexpr std::size_t kBlockHeight = 64;

/// The lattice repeats after this many cells.
constexpr std::uint32_t kPeriod = 1U << 30U;

/// Not 2, so that no two octaves share their lattice lines.
constexpr double kLacunarity = 1.987;

template <typename Number>
HWY_INLINE Number faded(Number t, Number six, Number fifteen, Number ten) {
  return t * t * t * (t * (t * six - fifteen) + ten);
}

/// For each sample along one axis, its lattice cell and how far into that it lies.
struct Axis {
  alignas(64) std::array<std::int32_t, kBlockWidth> cells;
  alignas(64) std::array<float, kBlockWidth> parts;

  void place(std::int64_t first, std::size_t count, double scale, double offset) {
    const hn::ScalableTag<double> wide;
    const hn::Rebind<float, decltype(wide)> narrow;
    const hn::Rebind<std::int32_t, decltype(wide)> whole;
    auto index = hn::Iota(wide, 0) + hn::Set(wide, static_cast<double>(first));
    for (std::size_t at = 0; at < count; at += hn::Lanes(wide)) {
      const auto position = index * all(index, scale) + all(index, offset);
      const auto cell = hn::Floor(position);
      const auto wrapped = cell - hn::Floor(cell * all(cell, 1.0 / kPeriod)) * all(cell, kPeriod);
      hn::Store(hn::DemoteTo(whole, wrapped), whole, &cells[at]);
      hn::Store(hn::DemoteTo(narrow, position - cell), narrow, &parts[at]);
      index = index + all(index, static_cast<double>(hn::Lanes(wide)));
    }
  }
};

struct Octave {
  /// Lattice cells in one step.
  double scale;
  double offset_x;
  double offset_y;
  std::uint64_t key;
  float amplitude;
};

/// On one row of the lattice, the noise of each column is `level + slope * (distance south)`.
struct LatticeRow {
  alignas(64) std::array<float, kBlockWidth> level;
  alignas(64) std::array<float, kBlockWidth> slope;

  void find(const Axis& columns, std::size_t count, const Octave& octave, std::uint32_t row) {
    const hn::ScalableTag<float> tag;
    const hn::RebindToSigned<decltype(tag)> signed_tag;
    const hn::RebindToUnsigned<decltype(tag)> bits_tag;
    const auto key =
        hn::Set(bits_tag, static_cast<std::uint32_t>(Random(octave.key, row % kPeriod).next()));
    const auto length = hn::Set(tag, octave.amplitude * std::numbers::sqrt2_v<float>);
    // A point of the unit circle, from the rational form of a half turn and a sign.
    const auto gradient = [&](auto cell) HWY_ATTR {
      const auto bits = scrambled(((cell & all(cell, kPeriod - 1)) * all(cell, 0x9e3779b1U)) ^ key);
      const auto u = hn::ConvertTo(tag, hn::BitCast(signed_tag, bits)) * hn::Set(tag, 0x1p-31F);
      // The tangent of half the angle, nearly, so that all angles are as likely.
      const auto t = u * (all(u, 0.77F) + all(u, 0.23F) * u * u);
      const auto scale = length / (all(t, 1) + t * t);
      const auto sign = hn::BitCast(tag, hn::ShiftLeft<31>(bits));
      return std::array{hn::Xor((all(t, 1) - t * t) * scale, sign), (t + t) * scale};
    };
    for (std::size_t at = 0; at < count; at += hn::Lanes(tag)) {
      const auto cell = hn::BitCast(bits_tag, hn::Load(signed_tag, &columns.cells[at]));
      const auto west = gradient(cell);
      const auto east = gradient(cell + all(cell, 1));
      const auto part = hn::Load(tag, &columns.parts[at]);
      const auto fade = faded(part, all(part, 6), all(part, 15), all(part, 10));
      const auto from_west = west[0] * part;
      hn::Store(from_west + (east[0] * (part - all(part, 1)) - from_west) * fade, tag, &level[at]);
      hn::Store(west[1] + (east[1] - west[1]) * fade, tag, &slope[at]);
    }
  }
};

struct Block {
  float* values;
  std::size_t stride;
  std::size_t width;
  std::size_t height;
  std::int64_t x;
  std::int64_t y;
};

/// Adds the samples of rows `first` up to `end`, which lie between two rows of the lattice.
template <bool kFirstOctave>
HWY_INLINE void blend_rows(const Block& block, const Axis& rows, std::size_t first, std::size_t end,
                           const LatticeRow& north, const LatticeRow& south) {
  for (std::size_t row = first; row < end; ++row) {
    const float part = rows.parts[row];
    const float fade = faded(part, 6.0F, 15.0F, 10.0F);
    float* const out = block.values + row * block.stride;
    for_floats(0, block.width, [&](auto tag, std::size_t at) HWY_ATTR {
      const auto term = [&](const auto& numbers, float weight)
                            HWY_ATTR { return hn::Load(tag, &numbers[at]) * hn::Set(tag, weight); };
      const auto value =
          (term(north.level, 1 - fade) + term(south.level, fade)) +
          (term(north.slope, (1 - fade) * part) + term(south.slope, fade * (part - 1)));
      hn::StoreU(kFirstOctave ? value : value + hn::LoadU(tag, out + at), tag, out + at);
    });
  }
}

template <bool kFirstOctave>
void add_octave(const Block& block, const Octave& octave) {
  const auto count = round_up<std::size_t>(block.width, 16);
  Axis columns;
  Axis rows;
  columns.place(block.x, count, octave.scale, octave.offset_x);
  rows.place(block.y, block.height, octave.scale, octave.offset_y);
  // The south row of one band is the north row of the next.
  std::array<LatticeRow, 2> lattice;
  std::uint32_t known = UINT32_MAX;
  for (std::size_t first = 0, end = 0; first < block.height; first = end) {
    while (end < block.height && rows.cells[end] == rows.cells[first]) {
      ++end;
    }
    const auto cell = static_cast<std::uint32_t>(rows.cells[first]);
    if (known != cell) {
      lattice[cell % 2].find(columns, count, octave, cell);
    }
    known = cell + 1;
    lattice[known % 2].find(columns, count, octave, known);
    blend_rows<kFirstOctave>(block, rows, first, end, lattice[cell % 2], lattice[known % 2]);
  }
}

void fill_blocks(Raster& raster, const Noise& noise, std::int64_t x, std::int64_t y, double step) {
  std::vector<Octave> octaves;
  octaves.reserve(static_cast<std::size_t>(noise.octaves));
  Random random(noise.seed);
  Octave octave{step / noise.wavelength, 0, 0, 0, noise.amplitude};
  for (int index = 0; index < noise.octaves; ++index) {
    octaves.push_back(
        {octave.scale, random.fraction(), random.fraction(), random.next(), octave.amplitude});
    octave.scale *= kLacunarity;
    octave.amplitude *= noise.gain;
  }
  for (std::size_t top = 0; top < raster.height; top += kBlockHeight) {
    for (std::size_t left = 0; left < raster.width; left += kBlockWidth) {
      const Block block{&raster.at(left, top),
                        raster.width,
                        std::min(kBlockWidth, raster.width - left),
                        std::min(kBlockHeight, raster.height - top),
                        x + static_cast<std::int64_t>(left),
                        y + static_cast<std::int64_t>(top)};
      add_octave<true>(block, octaves.front());
      for (const Octave& finer : std::span(octaves).subspan(1)) {
        add_octave<false>(block, finer);
      }
    }
  }
}

}  // namespace
}  // namespace holm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm {

void fill_with_noise(Raster& raster, const Noise& noise, std::int64_t x, std::int64_t y,
                     double step) {
  constexpr int kMaxOctaves = 24;
  if (noise.octaves < 1 || noise.octaves > kMaxOctaves || !std::isnormal(step / noise.wavelength)) {
    fail("Noise needs 1 to {} octaves, and a wavelength and a step that are not 0.", kMaxOctaves);
  }
  HOLM_DISPATCH(fill_blocks)(raster, noise, x, y, step);
}

}  // namespace holm
#endif
