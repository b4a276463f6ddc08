#pragma once

#include "endless/world.hpp"

namespace holm::endless {

struct Scale {
  int factor = 1;
  /// How far a map with such blocks agrees with its backdrop: 0 is by chance, and 1 everywhere.
  double repetition = 0;
};

/// Tiles that make large features cannot change much within small blocks, so the backdrop shows
/// through. This tries larger and larger blocks until it does not. The backdrop must be solved.
Scale fitting_scale(const std::shared_ptr<const Shared>& shared);

}  // namespace holm::endless
