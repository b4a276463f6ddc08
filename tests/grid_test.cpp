#include "field/image_ops.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

/// The neighbour, from coordinates alone.
Link expected_link(const Grid& grid, Wrap wrap, Cell cell, int side) {
  const std::array lengths{grid.size().width, grid.size().height, grid.size().depth};
  const auto axis = static_cast<std::size_t>(side / 2);
  std::array at = grid.position(cell);
  at[axis] += side % 2 == 0 ? 1 : -1;
  if (!wrap[axis] && (at[axis] < 0 || at[axis] == lengths[axis])) {
    return {};
  }
  at[axis] = (at[axis] + lengths[axis]) % lengths[axis];
  return {static_cast<Cell>(at[0] + lengths[0] * (at[1] + lengths[1] * at[2])), side ^ 1, 0};
}

TEST(Grid, BoxesAndTheirTablesLinkAsTheCoordinatesSay) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const auto length = [&] { return static_cast<int>(1 + random.below(5)); };
    const Size size{length(), length(), length()};
    const Wrap wrap{random.below(2) == 0, random.below(2) == 0, random.below(2) == 0};
    const Grid grid =
        trial % 2 == 0 ? Grid::cube(size, wrap) : Grid::square(size.width, size.height, wrap);
    std::vector<Link> links;
    for (Cell cell = 0; cell < grid.cells(); ++cell) {
      for (int side = 0; side < grid.sides(); ++side) {
        links.push_back(expected_link(grid, wrap, cell, side));
        ASSERT_EQ(grid.link(cell, side), links.back());
      }
    }
    const Grid table = Grid::from_links(grid.sides(), links);
    for (int index = 0; const Link link : links) {
      ASSERT_EQ(table.link(static_cast<Cell>(index / grid.sides()), index % grid.sides()), link);
      ++index;
    }
  }
}

TEST(Grid, RefusesBrokenTablesAndAbsurdSizes) {
  const std::vector<Link> one_way{{1, 0, 0}, {}};
  EXPECT_TRUE(fails_with("Side 0 of cell 0", [&] { return Grid::from_links(1, one_way); }));
  EXPECT_TRUE(fails_with("out of range", [] { return Grid::square(0, 4); }));
  EXPECT_TRUE(fails_with("out of range", [] { return Grid::cube({65536, 65536, 65536}); }));
}

Image numbered(std::size_t width, std::initializer_list<std::uint8_t> numbers) {
  Image image{width, numbers.size() / width, {}};
  for (const std::uint8_t number : numbers) {
    image.pixels.push_back({number, 0, 0, 255});
  }
  return image;
}

TEST(Orientation, TurnsAnticlockwiseAndThenMirrors) {
  const Image image = numbered(3, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(oriented(image, 1), numbered(2, {3, 6, 2, 5, 1, 4}));
  EXPECT_EQ(oriented(image, 4), numbered(3, {3, 2, 1, 6, 5, 4}));
  EXPECT_EQ(oriented(image, 5), numbered(2, {6, 3, 5, 2, 4, 1}));
  for (Orientation first = 0; first < kOrientations; ++first) {
    for (Orientation second = 0; second < kOrientations; ++second) {
      EXPECT_EQ(oriented(oriented(image, first), second), oriented(image, compose(first, second)));
    }
  }
}

}  // namespace
}  // namespace holm::testing
