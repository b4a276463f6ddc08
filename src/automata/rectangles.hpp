#pragma once

#include <algorithm>

#include "holm/automata.hpp"

namespace holm {

inline Rectangle between(std::int64_t left, std::int64_t top, std::int64_t right,
                         std::int64_t bottom) {
  return {left, top, right - left, bottom - top};
}

inline Rectangle overlap_of(const Rectangle& a, const Rectangle& b) {
  return between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.right(), b.right()),
                 std::min(a.bottom(), b.bottom()));
}

/// The least that holds both.
inline Rectangle around(const Rectangle& a, const Rectangle& b) {
  if (a.empty() || b.empty()) {
    return a.empty() ? b : a;
  }
  return between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.right(), b.right()),
                 std::max(a.bottom(), b.bottom()));
}

inline Rectangle widened(const Rectangle& area, std::int64_t across, std::int64_t down) {
  return {area.x - across, area.y - down, area.width + 2 * across, area.height + 2 * down};
}

}  // namespace holm
