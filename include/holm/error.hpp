#pragma once

#include <stdexcept>

namespace holm {

/// Bad input or usage. The message says where, what, and what to do.
///
/// A problem that has no solution is not an error: see `Status`.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace holm
