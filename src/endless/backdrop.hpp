#pragma once

#include <string>

#include "endless/plan.hpp"

namespace holm::endless {

/// A small map that wraps, and so covers all the ground validly. Blocks are solved over it. All
/// seeds share it, and each lays it somewhere else.
struct Backdrop {
  explicit Backdrop(const Plan& plan);

  /// Covers the slab.
  void paint(Slab& slab, std::uint64_t seed) const;

  Status status = Status::kSolved;
  /// Why it is not solved.
  std::string explanation;
  Slab period{{}, 1};
  /// How long a block may try: several times what trial blocks took.
  std::uint64_t revisions_a_cell = 0;
};

}  // namespace holm::endless
