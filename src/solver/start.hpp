#pragma once

#include <optional>
#include <vector>

#include "holm/solver.hpp"
#include "solver/kernel.hpp"
#include "solver/rim.hpp"

namespace holm::solver {

/// The domains that follow from the problem before any choice, saved for repairs and restarts.
class Start {
 public:
  /// Propagates the problem's borders and pins, and any rim, in `wave`, and saves the result.
  /// False, with the conflict in `wave`, if that alone leaves a cell without tiles.
  bool settle(const Problem& problem, Wave& wave, const Kernel& kernel, const Rim& rim = {});

  /// Narrows one cell's saved domain to `tiles`, of which it has some, and propagates that among
  /// the saved domains. Returns the cells that changed; or nothing, with the conflict in `wave`, if
  /// it cannot be done. The wave keeps its own domains, but loses its history and its keys.
  std::optional<std::vector<Cell>> narrow(Cell cell, ConstDomain tiles, Wave& wave,
                                          const Kernel& kernel);

  [[nodiscard]] ConstDomain domain(Cell cell) const {
    return {domains_.data() + (uniform_ ? 0 : cell * words_), words_};
  }

  /// Copies every saved domain to `domains`.
  void restore(AlignedArray<Word>& domains) const;

 private:
  /// Most problems start alike in every cell, and then only one domain is kept.
  bool uniform_ = true;
  std::size_t words_ = 0;
  AlignedArray<Word> domains_;
};

}  // namespace holm::solver
