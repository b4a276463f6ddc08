#include "automata/board.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/maths.hpp"

namespace holm::automata {

constexpr std::size_t kBits = BitGrid::kWordBits;

std::vector<Kernel> kernels_for(std::span<const CellRule> rules) {
  const auto fits = [&](const CellRule& rule) {
    return rule.dimensions == rules.front().dimensions && rule.dimensions >= 1 &&
           rule.dimensions <= 3;
  };
  if (rules.empty() || !std::ranges::all_of(rules, fits)) {
    fail("An automaton needs one or more rules, all of 1, 2 or 3 dimensions.");
  }
  return {rules.begin(), rules.end()};
}

// A row's padding holds its east ghost in the first bit, and the next row's west ghost in the last.
Board::Board(std::size_t width, std::size_t rows, std::size_t layers, int dimensions, Edges edges)
    : width_(width),
      words_(divide_up(width, kBits)),
      rows_(rows),
      layers_(layers),
      dimensions_(dimensions),
      edges_(edges),
      stride_(round_up(width / kBits + 2, kVectorWords)),
      layer_stride_((rows + 2) * stride_) {
  const std::size_t ghost_layers = dimensions == 3 ? 1 : 0;
  const std::size_t half = (layers + 2 * ghost_layers) * layer_stride_ + 2 * kVectorWords;
  storage_ = AlignedArray<Word>(stride_ + 2 * half, 0);
  std::fill_n(storage_.data(), words_, ~Word{0});
  storage_[words_ - 1] >>= words_ * kBits - width;
  now_ = storage_.data() + stride_ + kVectorWords + ghost_layers * layer_stride_ + stride_;
  next_ = now_ + half;
}

void Board::run(std::span<const Kernel> kernels, std::uint64_t first, std::uint64_t end) {
  for (std::uint64_t step = first; step < end; ++step) {
    if (edges_ != Edges::kDead) {
      set_ghosts();
    }
    for (std::size_t offset = 0; offset < layers_ * layer_stride_; offset += layer_stride_) {
      kernels[step % kernels.size()].step(
          {now_ + offset, next_ + offset, storage_.data(), words_, rows_, stride_, layer_stride_});
    }
    std::swap(now_, next_);
  }
}

void Board::set_ghosts() {
  const Word live = edges_ == Edges::kLive ? 1 : 0;
  const std::size_t width = width_;
  const std::size_t stride = stride_;
  const Word east_bit = Word{1} << (width % kBits);
  for (std::size_t layer = 0; layer < layers_; ++layer) {
    Word* const first = row(0, layer).data();
    const Word* const end = first + rows_ * stride;
    for (Word* cells = first; cells < end; cells += stride) {
      cells[-1] = (cells[(width - 1) / kBits] >> ((width - 1) % kBits) | live) << (kBits - 1);
      cells[width / kBits] =
          (cells[width / kBits] & ~east_bit) | ((cells[0] | live) & 1U) * east_bit;
    }
    set_ends(first - 1, stride, rows_);
  }
  if (dimensions_ == 3) {
    set_ends(now_ - stride - 1, layer_stride_, layers_);
  }
}

void Board::set_ends(Word* first, std::size_t length, std::size_t count) const {
  if (edges_ == Edges::kLive) {
    std::fill_n(first - length, length, ~Word{0});
    std::fill_n(first + count * length, length, ~Word{0});
  } else {
    std::copy_n(first + (count - 1) * length, length, first - length);
    std::copy_n(first, length, first + count * length);
  }
}

}  // namespace holm::automata
