#include <vector>

#include "cave/rock.hpp"

namespace holm::cave {
namespace {

/// The last cell that a flood reaches, and in how many steps. Cells in `open` are used up.
std::pair<std::uint32_t, std::size_t> furthest(BitGrid open, const Shell& shell,
                                               std::uint32_t start) {
  constexpr std::size_t kBits = BitGrid::kWordBits;
  const std::span<BitGrid::Word> words = open.words();
  std::vector<std::uint32_t> front{start};
  std::vector<std::uint32_t> next;
  open.set(false, start, 0);
  for (std::size_t steps = 0;; ++steps) {
    next.resize(front.size() * shell.steps().size() + 1);
    std::size_t count = 0;
    for (const std::uint32_t step : shell.steps()) {
      for (const std::uint32_t cell : front) {
        // Without a branch, since whether a neighbour is open cannot be predicted.
        const std::uint32_t neighbour = cell + step;
        const BitGrid::Word word = words[neighbour / kBits];
        words[neighbour / kBits] = word & ~(BitGrid::Word{1} << (neighbour % kBits));
        next[count] = neighbour;
        count += word >> (neighbour % kBits) & 1U;
      }
    }
    if (count == 0) {
      return {front.front(), steps};
    }
    next.resize(count);
    std::swap(front, next);
  }
}

}  // namespace

Walk long_walk(const BitGrid& walls, CaveCell start) {
  const Shell shell(walls);
  BitGrid open(shell.size(), 1);
  for (std::size_t row = 0; row < walls.rows() * walls.layers(); ++row) {
    const std::size_t west = shell.number(cell_in(walls, 0, row));
    walls.for_each_run(false, row, 0, [&](std::size_t first, std::size_t end) {
      open.set_run(west + first, west + end, 0);
    });
  }
  const std::uint32_t from = furthest(open, shell, shell.number(start)).first;
  const auto [to, steps] = furthest(std::move(open), shell, from);
  return {shell.cell(from), shell.cell(to), steps};
}

}  // namespace holm::cave
