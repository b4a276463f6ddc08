#include "base/interner.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace holm {

std::uint32_t Interner::add(std::span<const std::uint32_t> sequence) {
  const auto hash = static_cast<std::uint32_t>(hash_of(sequence));
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  for (; slots_[slot] != kFree; slot = (slot + 1) & mask) {
    const std::uint32_t id = slots_[slot];
    if (hashes_[id] == hash && std::ranges::equal((*this)[id], sequence)) {
      return id;
    }
  }
  const std::uint32_t id = size();
  slots_[slot] = id;
  hashes_.push_back(hash);
  values_.insert(values_.end(), sequence.begin(), sequence.end());
  starts_.push_back(values_.size());
  if (hashes_.size() * 2 > slots_.size()) {
    grow();
  }
  return id;
}

void Interner::grow() {
  slots_.assign(slots_.size() * 4, kFree);
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t id = 0; id < size(); ++id) {
    std::size_t slot = hashes_[id] & mask;
    while (slots_[slot] != kFree) {
      slot = (slot + 1) & mask;
    }
    slots_[slot] = id;
  }
}

}  // namespace holm
