#include "solver/sweep.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace holm::solver {
namespace {

std::array<int, 3> lengths_of(const Grid& grid) {
  return {grid.size().width, grid.size().height, grid.size().depth};
}

/// The largest number whose `power`th power is at most `value`.
int root_of(int value, int power) {
  const auto raised = [power](int base) { return power == 3 ? base * base * base : base * base; };
  if (power == 1) {
    return value;
  }
  int root = 1;
  while (raised(root + 1) <= value) {
    ++root;
  }
  return root;
}

}  // namespace

Sweep::Triple Sweep::extent_for(int edge) const {
  int cells = edge * edge;
  if (in_rows_) {
    return {cells, 1, 1};
  }
  // As near a cube as the grid allows: what a short axis cannot use goes to the longer ones.
  const Triple lengths = lengths_of(*grid_);
  std::array<std::size_t, 3> axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](std::size_t axis) { return std::pair(lengths[axis], axis); });
  Triple extent{};
  int axes_left = 3;
  for (const std::size_t axis : axes) {
    extent[axis] = std::min(lengths[axis], root_of(cells, axes_left--));
    cells /= extent[axis];
  }
  return extent;
}

std::optional<Sweep::Block> Sweep::next_block(int edge) const {
  const Triple lengths = lengths_of(*grid_);
  Block block{};
  std::size_t axis = 2;
  if (!blocks_.empty()) {
    // Move on along the first axis that has room, like an odometer.
    block = blocks_.back();
    for (axis = 0; (block.start[axis] += block.extent[axis]) == lengths[axis]; ++axis) {
      if (axis == 2) {
        return std::nullopt;
      }
      block.start[axis] = 0;
    }
    block.leftwards = !in_rows_ && block.leftwards != (axis > 0);
  }
  // A strip or slab that is under way keeps its thickness.
  const Triple wanted = extent_for(edge);
  for (std::size_t fresh = 0; fresh <= axis; ++fresh) {
    block.extent[fresh] = std::min(wanted[fresh], lengths[fresh] - block.start[fresh]);
  }
  return block;
}

void Sweep::append_cells(const Block& block, std::vector<Cell>& cells) const {
  const auto [width, height, depth] = block.extent;
  const int x = block.leftwards ? grid_->size().width - block.start[0] - width : block.start[0];
  const std::ptrdiff_t count = std::ptrdiff_t{width} * height * depth;
  cells.resize(cells.size() + static_cast<std::size_t>(count));
  auto row = cells.end() - count;
  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; ++y, row += width) {
      std::iota(row, row + width, grid_->cell_at(x, block.start[1] + y, block.start[2] + z));
    }
  }
}

bool Sweep::next(int edge, std::vector<Cell>& cells) {
  const std::optional<Block> block = next_block(edge);
  if (!block) {
    return false;
  }
  const std::size_t before = cells.size();
  append_cells(blocks_.emplace_back(*block), cells);
  cells_done_ += cells.size() - before;
  return true;
}

void Sweep::rewind(std::size_t blocks, std::vector<Cell>& cells) {
  const std::size_t before = cells.size();
  for (; blocks > 0 && !blocks_.empty(); --blocks) {
    append_cells(blocks_.back(), cells);
    blocks_.pop_back();
  }
  cells_done_ -= cells.size() - before;
}

double Sweep::share_done() const { return static_cast<double>(cells_done_) / grid_->cells(); }

void Sweep::sort(std::span<Cell> cells, int edge) const {
  const Triple extent = extent_for(edge);
  std::vector<std::uint64_t> keys;
  keys.reserve(cells.size());
  for (const Cell cell : cells) {
    const auto [x, y, z] = grid_->position(cell);
    const Cell block = grid_->cell_at(x / extent[0], y / extent[1], z / extent[2]);
    keys.push_back(std::uint64_t{block} << 32U | cell);
  }
  std::ranges::sort(keys);
  std::ranges::transform(keys, cells.begin(),
                         [](std::uint64_t key) { return static_cast<Cell>(key); });
}

}  // namespace holm::solver
