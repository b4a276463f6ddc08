#pragma once

#include <compare>
#include <cstdint>

namespace holm {

/// Chunk (0, 0) lies south-east of the origin.
struct ChunkKey {
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const ChunkKey&) const = default;
};

/// From `first` to `last`, both included.
struct ChunkRange {
  ChunkKey first;
  ChunkKey last;

  [[nodiscard]] bool contains(ChunkKey key) const {
    return key.x >= first.x && key.x <= last.x && key.z >= first.z && key.z <= last.z;
  }
  [[nodiscard]] std::int64_t columns() const { return std::int64_t{last.x} - first.x + 1; }
  [[nodiscard]] std::int64_t rows() const { return std::int64_t{last.z} - first.z + 1; }
  [[nodiscard]] std::int64_t count() const { return columns() * rows(); }

  /// In rows from the north.
  [[nodiscard]] ChunkKey at(std::int64_t index) const {
    return {static_cast<std::int32_t>(first.x + index % columns()),
            static_cast<std::int32_t>(first.z + index / columns())};
  }
  [[nodiscard]] std::int64_t index_of(ChunkKey key) const {
    return (std::int64_t{key.z} - first.z) * columns() + key.x - first.x;
  }
};

}  // namespace holm
