#include "field/regions.hpp"

#include <algorithm>

#include "base/groups.hpp"

namespace holm {

Regions::Regions(const BitGrid& grid, bool on) {
  const std::size_t rows = grid.rows() * grid.layers();
  std::vector<std::size_t> starts{0};
  for (std::uint32_t row = 0; row < rows; ++row) {
    grid.for_each_run(on, row, 0, [&](std::size_t first, std::size_t end) {
      runs.push_back({row, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end), 0});
    });
    starts.push_back(runs.size());
  }

  Groups groups(runs.size());
  const auto join_rows = [&](std::size_t one, std::size_t other) {
    for (std::size_t a = starts[one], b = starts[other];
         a < starts[one + 1] && b < starts[other + 1];) {
      if (runs[a].first < runs[b].end && runs[b].first < runs[a].end) {
        groups.join(a, b);
      }
      ++(runs[a].end < runs[b].end ? a : b);
    }
  };
  for (std::size_t row = 0; row < rows; ++row) {
    if (row % grid.rows() != 0) {
      join_rows(row, row - 1);
    }
    if (row >= grid.rows()) {
      join_rows(row, row - grid.rows());
    }
  }

  for (std::size_t index = 0; index < runs.size(); ++index) {
    const std::size_t first = groups.find(index);
    if (first == index) {
      runs[index].region = static_cast<std::uint32_t>(sizes.size());
      sizes.push_back(0);
    }
    runs[index].region = runs[first].region;
    sizes[runs[index].region] += runs[index].end - runs[index].first;
  }
}

std::uint32_t Regions::largest() const {
  return static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
}

}  // namespace holm
