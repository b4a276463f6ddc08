#pragma once

#include <array>

#include "holm/automata.hpp"

namespace holm::automata {

using Word = BitGrid::Word;

/// The widest vector, in words. Rows start on a multiple of it.
inline constexpr std::size_t kVectorWords = 8;

/// One step over padded rows. `from` has a ghost cell on every side.
struct Sweep {
  const Word* from;
  Word* to;
  /// For each word of a row, the bits that are cells; and then zeros up to a whole vector.
  const Word* mask;
  std::size_t words;
  std::size_t rows;
  std::size_t stride;
  std::size_t layer_stride;
};

/// A rule, ready for this CPU.
class Kernel {
 public:
  /// The next state as an exclusive-or of products of bits (its algebraic normal form). Term i is
  /// all ones if it has the product of the bits that are set in i: the cell's state is bit 0, and
  /// the live cells around it and in it are counted by the others.
  using Terms = std::array<Word, 64>;
  using Function = void (*)(const Sweep&, const Terms&);

  explicit Kernel(const CellRule& rule);

  void step(const Sweep& sweep) const { function_(sweep, terms_); }

 private:
  Terms terms_{};
  Function function_;
};

}  // namespace holm::automata
