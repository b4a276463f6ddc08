#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace holm {

/// A box of cells that are each on or off. Cell x of a row is bit x % 64 of its word x / 64, and
/// the bits past the row's end are 0.
class BitGrid {
 public:
  using Word = std::uint64_t;
  static constexpr std::size_t kWordBits = 64;

  BitGrid() = default;
  /// All off. Throws `Error` past 2^32 cells.
  BitGrid(std::size_t width, std::size_t rows, std::size_t layers = 1);

  bool operator==(const BitGrid&) const = default;

  [[nodiscard]] std::size_t width() const { return width_; }
  /// In one layer, from the north.
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// From the lowest.
  [[nodiscard]] std::size_t layers() const { return layers_; }
  [[nodiscard]] std::size_t cells() const { return width_ * rows_ * layers_; }

  [[nodiscard]] std::span<Word> words() { return words_; }
  [[nodiscard]] std::span<const Word> words() const { return words_; }
  [[nodiscard]] std::span<Word> row(std::size_t y, std::size_t layer = 0) {
    return {&words_[(layer * rows_ + y) * row_words_], row_words_};
  }
  [[nodiscard]] std::span<const Word> row(std::size_t y, std::size_t layer = 0) const {
    return {&words_[(layer * rows_ + y) * row_words_], row_words_};
  }

  [[nodiscard]] bool at(std::size_t x, std::size_t y, std::size_t layer = 0) const {
    return (row(y, layer)[x / kWordBits] >> (x % kWordBits) & 1U) != 0;
  }
  void set(bool on, std::size_t x, std::size_t y, std::size_t layer = 0) {
    Word& word = row(y, layer)[x / kWordBits];
    word = (word & ~(Word{1} << (x % kWordBits))) | Word{on ? 1U : 0U} << (x % kWordBits);
  }
  /// Turns on the cells from `first` up to `end`.
  void set_run(std::size_t first, std::size_t end, std::size_t y, std::size_t layer = 0);

  /// The first cell of the row from `x` on that is `on`, or the width.
  [[nodiscard]] std::size_t find(bool on, std::size_t x, std::size_t y,
                                 std::size_t layer = 0) const;

  /// Calls `visit(first, end)` for each run of cells in the row that are `on`.
  template <typename Visit>
  void for_each_run(bool on, std::size_t y, std::size_t layer, const Visit& visit) const {
    for (std::size_t first = find(on, 0, y, layer); first < width_;) {
      const std::size_t end = find(!on, first, y, layer);
      visit(first, end);
      first = find(on, end, y, layer);
    }
  }

  /// The cells that are on.
  [[nodiscard]] std::uint64_t count() const;

  /// The same, as a share of all.
  [[nodiscard]] double share() const;

  void invert();

  /// The part of every layer whose north-west cell is (`x`, `y`). It must lie inside.
  [[nodiscard]] BitGrid cropped(std::size_t x, std::size_t y, std::size_t width,
                                std::size_t rows) const;

  /// The bits of a row's last word that are cells.
  [[nodiscard]] Word last_mask() const { return ~Word{0} >> (row_words_ * kWordBits - width_); }

 private:
  std::size_t width_ = 0;
  std::size_t rows_ = 0;
  std::size_t layers_ = 0;
  std::size_t row_words_ = 0;
  std::vector<Word> words_;
};

std::uint64_t hash(const BitGrid& grid);

}  // namespace holm
