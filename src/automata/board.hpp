#pragma once

#include <span>
#include <vector>

#include "automata/kernel.hpp"
#include "base/aligned.hpp"

namespace holm::automata {

/// A cell can be changed only by those within this many steps of it. So a piece of a large grid,
/// with a margin as wide, takes that many steps on its own: in the cache, and on any thread.
inline constexpr std::size_t kRoundSteps = 32;

/// The rules' kernels. Throws `Error` unless there are some, of one number of dimensions.
std::vector<Kernel> kernels_for(std::span<const CellRule> rules);

/// A grid laid out for the kernels, with all cells dead at first.
class Board {
 public:
  Board(std::size_t width, std::size_t rows, std::size_t layers, int dimensions, Edges edges);

  [[nodiscard]] std::span<Word> row(std::size_t y, std::size_t layer = 0) {
    return {now_ + layer * layer_stride_ + y * stride_, words_};
  }

  /// Takes the steps numbered from `first` up to `end`, with the kernels in turn.
  void run(std::span<const Kernel> kernels, std::uint64_t first, std::uint64_t end);

 private:
  void set_ghosts();
  /// Sets the `length` words before `first`, and those after the `count` such runs from it on.
  void set_ends(Word* first, std::size_t length, std::size_t count) const;

  std::size_t width_;
  std::size_t words_;
  std::size_t rows_;
  std::size_t layers_;
  int dimensions_;
  Edges edges_;
  std::size_t stride_;
  std::size_t layer_stride_;
  AlignedArray<Word> storage_;
  Word* now_;
  Word* next_;
};

}  // namespace holm::automata
