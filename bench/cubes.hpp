#pragma once

#include <string>
#include <vector>

#include "peers.hpp"

namespace holm::bench {

struct CubeCase {
  std::string name;
  Task task;
};

/// Paul Merrell's model synthesis samples, under the rules and the boundary that his program gives
/// them. Empty if they are absent.
std::vector<CubeCase> cube_cases();

}  // namespace holm::bench
