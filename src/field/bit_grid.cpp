#include "holm/bit_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"

namespace holm {

BitGrid::BitGrid(std::size_t width, std::size_t rows, std::size_t layers)
    : width_(width), rows_(rows), layers_(layers), row_words_(divide_up(width, kWordBits)) {
  constexpr double kMostCells = 0x1p32;
  if (static_cast<double>(width) * static_cast<double>(rows) * static_cast<double>(layers) >
      kMostCells) {
    fail("A grid of {}x{}{} is past the limit of {} cells.", width, rows,
         layers > 1 ? fmt::format("x{}", layers) : "", kMostCells);
  }
  words_.resize(row_words_ * rows * layers);
}

void BitGrid::set_run(std::size_t first, std::size_t end, std::size_t y, std::size_t layer) {
  while (first < end) {
    const std::size_t count = std::min(end - first, kWordBits - first % kWordBits);
    row(y, layer)[first / kWordBits] |= ~Word{0} >> (kWordBits - count) << (first % kWordBits);
    first += count;
  }
}

std::size_t BitGrid::find(bool on, std::size_t x, std::size_t y, std::size_t layer) const {
  const std::span<const Word> words = row(y, layer);
  for (; x < width_; x = (x / kWordBits + 1) * kWordBits) {
    const Word word = (on ? words[x / kWordBits] : ~words[x / kWordBits]) >> (x % kWordBits);
    if (word != 0) {
      return std::min(width_, x + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }
  return width_;
}

std::uint64_t BitGrid::count() const {
  std::uint64_t sum = 0;
  for (const Word word : words_) {
    sum += static_cast<std::uint64_t>(std::popcount(word));
  }
  return sum;
}

double BitGrid::share() const {
  return static_cast<double>(count()) / static_cast<double>(cells());
}

void BitGrid::invert() {
  for (Word& word : words_) {
    word = ~word;
  }
  for (std::size_t y = 0; y < rows_ * layers_; ++y) {
    row(y).back() &= last_mask();
  }
}

BitGrid BitGrid::cropped(std::size_t x, std::size_t y, std::size_t width, std::size_t rows) const {
  BitGrid part(width, rows, layers_);
  const std::size_t shift = x % kWordBits;
  for (std::size_t line = 0; line < rows * layers_; ++line) {
    const std::span<const Word> from = row(y + line % rows, line / rows).subspan(x / kWordBits);
    const std::span<Word> to = part.row(line);
    for (std::size_t word = 0; word < to.size(); ++word) {
      const Word next = word + 1 < from.size() ? from[word + 1] : 0;
      to[word] = from[word] >> shift | next << 1U << (kWordBits - 1 - shift);
    }
    to.back() &= part.last_mask();
  }
  return part;
}

std::uint64_t hash(const BitGrid& grid) {
  return hash_of(grid.words(),
                 hash_of(std::array<std::uint64_t, 3>{grid.width(), grid.rows(), grid.layers()}));
}

}  // namespace holm
