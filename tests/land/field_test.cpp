#include <cmath>
#include <numbers>

#include "automata/soup.hpp"
#include "base/maths.hpp"
#include "field/raster_ops.hpp"
#include "holm/noise.hpp"
#include "support/targets.hpp"

namespace holm::testing {
namespace {

Raster noise_in(const Rectangle& area, const Noise& noise = {1, 23.5, 4}) {
  Raster raster(static_cast<std::size_t>(area.width), static_cast<std::size_t>(area.height));
  fill_with_noise(raster, noise, area.x, area.y);
  return raster;
}

TEST(Noise, ANonSquareMapEqualsTheCropOfALargerOne) {
  const Raster whole = noise_in({-90, -70, 300, 200});
  on_every_target(
      [&] { EXPECT_TRUE(noise_in({-13, -5, 141, 67}) == cropped(whole, 77, 65, 141, 67)); });
}

TEST(Noise, IsAsSmoothAndAsStrongFarFromTheOrigin) {
  for (const std::int64_t place : {0LL, -100'000LL, 4'000'000'000LL, -4'000'000'000LL}) {
    const Raster noise = noise_in({place, -place, 400, 400}, {2, 16});
    double squares = 0;
    float sharpest = 0;
    for (std::size_t y = 0; y < noise.height; ++y) {
      for (std::size_t x = 1; x + 1 < noise.width; ++x) {
        squares += noise.at(x, y) * noise.at(x, y);
        sharpest = std::max(
            {sharpest, std::abs(noise.at(x - 1, y) + noise.at(x + 1, y) - 2 * noise.at(x, y)),
             std::abs(noise.at(y, x - 1) + noise.at(y, x + 1) - 2 * noise.at(y, x))});
      }
    }
    EXPECT_NEAR(std::sqrt(squares / 160000), 0.304, 0.02) << place;
    EXPECT_LT(sharpest, 0.06) << place;
    EXPECT_LE(range_of(noise).second, 1.0001F);
  }
}

TEST(Rasters, DistancesMatchASearchOfEveryCell) {
  const BitGrid grid = automata::random_cells({4, 0.01}, {0, 0, 70, 31});
  const Raster distances = distances_to(grid, true);
  for (int from = 0; from < 70 * 31; ++from) {
    int least = 1 << 20;
    for (int to = 0; to < 70 * 31; ++to) {
      if (grid.at(static_cast<std::size_t>(to % 70), static_cast<std::size_t>(to / 70))) {
        least = std::min(least, (from % 70 - to % 70) * (from % 70 - to % 70) +
                                    (from / 70 - to / 70) * (from / 70 - to / 70));
      }
    }
    ASSERT_NEAR(distances.values[static_cast<std::size_t>(from)], std::sqrt(least), 1e-4);
  }
}

TEST(Rasters, ResamplingKeepsARamp) {
  Raster ramp(41, 21);
  for (std::size_t point = 0; point < ramp.values.size(); ++point) {
    const std::size_t row = point / 41;
    ramp.values[point] = static_cast<float>(point % 41 + 3 * row);
  }
  EXPECT_NEAR(resampled(ramp, 161, 81).at(81, 42), 20.25 + 3 * 10.5, 1e-3);
  EXPECT_NEAR(resampled(ramp, 11, 6).at(4, 2), 16 + 3 * 8, 1e-3);
}

TEST(Maths, AnglesMatchTheLibrary) {
  for (int whole = -800; whole < 800; whole += 7) {
    const double radians = whole * std::numbers::pi / 180;
    const auto [cosine, sine] = cos_and_sin(static_cast<float>(whole));
    EXPECT_NEAR(cosine, std::cos(radians), 1e-6);
    EXPECT_NEAR(sine, std::sin(radians), 1e-6);
    EXPECT_NEAR(degrees_of(std::abs(sine), std::abs(cosine)),
                std::atan(std::abs(std::tan(radians))) * 180 / std::numbers::pi, 2e-3);
  }
}

}  // namespace
}  // namespace holm::testing
