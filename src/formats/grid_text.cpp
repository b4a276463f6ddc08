// Grids of bits as text.

#include <fmt/format.h>

#include "formats/writers.hpp"

namespace holm {

std::string text_of_row(const BitGrid& grid, std::size_t y, std::size_t layer,
                        std::array<char, 2> letters) {
  std::string text(grid.width(), letters[0]);
  grid.for_each_run(true, y, layer, [&](std::size_t first, std::size_t end) {
    std::fill_n(&text[first], end - first, letters[1]);
  });
  return text;
}

void write_rows(const BitGrid& grid, std::array<char, 2> letters, std::string_view separator,
                AtomicFile& file) {
  for (std::size_t layer = 0; layer < grid.layers(); ++layer) {
    file.write(layer > 0 ? "\n" : "");
    for (std::size_t y = 0;
         y < grid.rows() && file.keep_going(layer * grid.rows() + y, grid.layers() * grid.rows());
         ++y) {
      const std::string row = text_of_row(grid, y, layer, letters);
      file.write(separator.empty() ? row : fmt::format("{}", fmt::join(row, separator)));
      file.write("\n");
    }
  }
}

}  // namespace holm
