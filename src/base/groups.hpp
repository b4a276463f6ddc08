#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace holm {

/// Disjoint sets of the numbers below a count. Each is named by its least member.
class Groups {
 public:
  explicit Groups(std::size_t count) { reset(count); }

  void reset(std::size_t count) {
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// One more number, in a set of its own.
  std::size_t add() { return parents_.emplace_back(parents_.size()); }

  std::size_t find(std::size_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  /// False if they were one already.
  bool join(std::size_t one, std::size_t other) {
    one = find(one);
    other = find(other);
    parents_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace holm
