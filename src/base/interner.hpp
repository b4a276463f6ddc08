#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace holm {

/// Numbers the distinct sequences it is shown, in order of first appearance.
class Interner {
 public:
  /// The sequence's number, which is `size()` before the call if the sequence is new.
  std::uint32_t add(std::span<const std::uint32_t> sequence);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(hashes_.size()); }

  /// Valid until the next `add`.
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t id) const {
    return std::span(values_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
  }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  void grow();

  std::vector<std::uint32_t> values_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> hashes_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, kFree);
};

}  // namespace holm
