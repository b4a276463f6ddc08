#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace holm::forest {

/// Things on a grid over a window, each listed in every cell that it reaches. So a place need look
/// only in its own cell, whose list is laid out for vectors. The first two fields are x and z.
template <std::size_t kFields>
class Buckets {
 public:
  static constexpr std::uint32_t kLength = 16;

  struct Block {
    std::array<std::array<float, kLength>, kFields> fields;
    std::uint32_t count;
    /// A bit for each entry.
    std::uint32_t marked;
    /// The next block of the same cell, or 0.
    std::uint32_t next;
  };

  Buckets(float width, float depth, float cell)
      : per_cell_(1 / cell),
        last_column_(width * per_cell_),
        last_row_(depth * per_cell_),
        columns_(static_cast<std::uint32_t>(last_column_) + 1),
        heads_(std::size_t{columns_} * (static_cast<std::uint32_t>(last_row_) + 1)) {
    blocks_.reserve(heads_.size() + heads_.size() / 2 + 1);
    blocks_.emplace_back().count = kLength;
  }

  void add(const std::array<float, kFields>& entry, float reach, bool marked) {
    const auto cell = [&](float at, float last) {
      return static_cast<std::uint32_t>(std::clamp(at * per_cell_, 0.0F, last));
    };
    const std::uint32_t first_column = cell(entry[0] - reach, last_column_);
    const std::uint32_t last_column = cell(entry[0] + reach, last_column_);
    const std::uint32_t last_row = cell(entry[1] + reach, last_row_);
    for (std::uint32_t row = cell(entry[1] - reach, last_row_); row <= last_row; ++row) {
      for (std::uint32_t column = first_column; column <= last_column; ++column) {
        std::uint32_t& head = heads_[row * columns_ + column];
        if (blocks_[head].count == kLength) {
          blocks_.emplace_back().next = head;
          head = static_cast<std::uint32_t>(blocks_.size() - 1);
        }
        Block& block = blocks_[head];
        for (std::size_t field = 0; field < kFields; ++field) {
          block.fields[field][block.count] = entry[field];
        }
        block.marked |= (marked ? 1U : 0U) << block.count++;
      }
    }
  }

  /// The newest block of a place in the window, or 0 if it has none.
  [[nodiscard]] std::uint32_t head_at(float x, float z) const {
    return heads_[static_cast<std::uint32_t>(z * per_cell_) * columns_ +
                  static_cast<std::uint32_t>(x * per_cell_)];
  }
  [[nodiscard]] const Block& block(std::uint32_t index) const { return blocks_[index]; }

 private:
  float per_cell_;
  float last_column_;
  float last_row_;
  std::uint32_t columns_;
  std::vector<std::uint32_t> heads_;
  std::vector<Block> blocks_;
};

}  // namespace holm::forest
