#include <algorithm>
#include <utility>
#include <vector>

#include "cave/rock.hpp"

namespace holm::cave {
namespace {

/// The cells that a flood reaches, a step at a time.
struct Flood {
  std::vector<std::uint32_t> cells;
  /// Where each step's cells start, and then where the last end.
  std::vector<std::size_t> starts{0, 1};

  [[nodiscard]] std::size_t steps() const { return starts.size() - 2; }
  [[nodiscard]] std::span<const std::uint32_t> front(std::size_t step) const {
    return std::span(cells).subspan(starts[step], starts[step + 1] - starts[step]);
  }
};

/// Cells in `open` are used up. `flood.cells` has room for them all, and one more.
void spread(BitGrid open, const Shell& shell, std::uint32_t start, Flood& flood) {
  constexpr std::size_t kBits = BitGrid::kWordBits;
  const std::span<BitGrid::Word> words = open.words();
  flood.cells[0] = start;
  flood.starts = {0, 1};
  open.set(false, start, 0);
  for (std::size_t count = 1;; flood.starts.push_back(count)) {
    const std::span<const std::uint32_t> front = flood.front(flood.steps());
    for (const std::uint32_t step : shell.steps()) {
      for (const std::uint32_t cell : front) {
        // Without a branch, since whether a neighbour is open cannot be predicted.
        const std::uint32_t neighbour = cell + step;
        const BitGrid::Word word = words[neighbour / kBits];
        words[neighbour / kBits] = word & ~(BitGrid::Word{1} << (neighbour % kBits));
        flood.cells[count] = neighbour;
        count += word >> (neighbour % kBits) & 1U;
      }
    }
    if (count == flood.starts.back()) {
      return;
    }
  }
}

/// Walks back to the flood's start, and counts the narrow passages that lie between wide places.
std::size_t choke_points(const BitGrid& open, const Shell& shell, const Flood& flood) {
  constexpr int kNarrow = 3;
  constexpr int kWide = 6;
  const auto run = [&](std::uint32_t cell, std::size_t side) {
    int length = 0;
    while (length < kWide && open.at(cell += shell.steps()[side], 0)) {
      ++length;
    }
    return length;
  };
  std::size_t count = 0;
  bool was_wide = false;
  bool squeezed = false;
  std::uint32_t cell = flood.front(flood.steps()).front();
  for (std::size_t step = flood.steps(); step-- > 0;) {
    cell = *std::ranges::find_if(flood.front(step), [&](std::uint32_t other) {
      const std::uint32_t apart = std::max(cell, other) - std::min(cell, other);
      return apart == 1 || apart == shell.steps()[2] ||
             apart == shell.steps()[shell.steps().size() - 2];
    });
    const int width = 1 + std::min(run(cell, 0) + run(cell, 1), run(cell, 2) + run(cell, 3));
    squeezed = squeezed || (was_wide && width <= kNarrow);
    if (width >= kWide) {
      count += std::exchange(squeezed, false) ? 1U : 0U;
      was_wide = true;
    }
  }
  return count;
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
  Flood flood{std::vector<std::uint32_t>(open.count() + 1)};
  spread(open, shell, shell.number(start), flood);
  const std::uint32_t from = flood.front(flood.steps()).front();
  spread(open, shell, from, flood);
  return {shell.cell(from), shell.cell(flood.front(flood.steps()).front()), flood.steps(),
          choke_points(open, shell, flood)};
}

}  // namespace holm::cave
