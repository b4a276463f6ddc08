#include "holm/result.hpp"

#include <array>

namespace holm {

std::string_view to_string(Status status) {
  static constexpr std::array<std::string_view, 6> kNames{"running", "solved",    "impossible",
                                                          "gave-up", "cancelled", "rejected"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace holm
