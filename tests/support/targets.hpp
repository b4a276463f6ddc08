#pragma once

#include <gtest/gtest.h>

#include "holm/vector_target.hpp"

namespace holm::testing {

template <typename Check>
void on_every_target(const Check& check) {
  for (const std::string_view target : vector_targets()) {
    SCOPED_TRACE(target);
    use_vector_target(target);
    check();
  }
  use_vector_target(vector_targets().front());
}

}  // namespace holm::testing
