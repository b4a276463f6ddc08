#include "grid/orientation.hpp"

#include <array>

namespace holm {

std::vector<std::size_t> source_places(std::size_t width, std::size_t height,
                                       Orientation orientation) {
  const bool swapped = turns_of(orientation) % 2 == 1;
  const std::size_t columns = swapped ? height : width;
  const std::size_t rows = swapped ? width : height;
  std::vector<std::size_t> places;
  places.reserve(width * height);
  for (std::size_t y = 0; y < rows; ++y) {
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t x = is_mirrored(orientation) ? columns - 1 - column : column;
      const std::array by_turns{y * width + x, x * width + (width - 1 - y),
                                (height - 1 - y) * width + (width - 1 - x),
                                (height - 1 - x) * width + y};
      places.push_back(by_turns[turns_of(orientation)]);
    }
  }
  return places;
}

}  // namespace holm
