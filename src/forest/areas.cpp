#include "forest/areas.hpp"

#include <algorithm>
#include <cmath>

#include "holm/noise.hpp"
#include "holm/random.hpp"

namespace holm::forest {
namespace {

/// Two octaves bend a point by under half an area.
constexpr float kBend = 0.33F;

std::int64_t whole_below(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

}  // namespace

AreaMap::AreaMap(const Plan& plan, std::uint64_t seed, std::int64_t x, std::int64_t z,
                 std::size_t columns, std::size_t rows)
    : x_(x),
      z_(z),
      step_(plan.recipe.params.chunk / kAreaSteps / plan.recipe.params.area_size),
      bend_x_(columns, rows),
      bend_z_(columns, rows),
      first_site_x_(whole_below(static_cast<double>(x) * step_ - 0.5) - 1),
      first_site_z_(whole_below(static_cast<double>(z) * step_ - 0.5) - 1),
      sites_(static_cast<std::size_t>(static_cast<double>(columns) * step_) + 5,
             static_cast<std::size_t>(static_cast<double>(rows) * step_) + 5) {
  fill_with_noise(bend_x_, {Random(seed, 1).next(), 0.7, 2, kBend}, x, z, step_);
  fill_with_noise(bend_z_, {Random(seed, 2).next(), 0.7, 2, kBend}, x, z, step_);
  for (std::size_t row = 0; row < sites_.height; ++row) {
    const std::uint64_t row_key =
        Random(Random(seed, 3).next(), static_cast<std::uint64_t>(first_site_z_) + row).next();
    for (std::size_t column = 0; column < sites_.width; ++column) {
      Random random(row_key, static_cast<std::uint64_t>(first_site_x_) + column);
      const auto area =
          std::ranges::upper_bound(plan.area_ends, random.fraction()) - plan.area_ends.begin();
      sites_.at(column, row) = {static_cast<float>(random.fraction()),
                                static_cast<float>(random.fraction()),
                                static_cast<std::uint8_t>(area)};
    }
  }
}

template <typename Visit>
void AreaMap::for_each_site(std::size_t column, std::size_t row, const Visit& visit) const {
  const double x =
      static_cast<double>(x_ + static_cast<std::int64_t>(column)) * step_ + bend_x_.at(column, row);
  const double z =
      static_cast<double>(z_ + static_cast<std::int64_t>(row)) * step_ + bend_z_.at(column, row);
  const auto east = static_cast<float>(x - static_cast<double>(whole_below(x)));
  const auto south = static_cast<float>(z - static_cast<double>(whole_below(z)));
  const Site* const first =
      &sites_.at(static_cast<std::size_t>(whole_below(x) - 1 - first_site_x_),
                 static_cast<std::size_t>(whole_below(z) - 1 - first_site_z_));
  for (std::size_t down = 0; down < 3; ++down) {
    for (std::size_t across = 0; across < 3; ++across) {
      const Site& site = first[down * sites_.width + across];
      const float to_x = site.x + (static_cast<float>(across) - 1 - east);
      const float to_z = site.z + (static_cast<float>(down) - 1 - south);
      visit(site.area, to_x * to_x + to_z * to_z);
    }
  }
}

RasterOf<std::uint8_t> AreaMap::nearest() const {
  RasterOf<std::uint8_t> areas(bend_x_.width, bend_x_.height);
  for (std::size_t row = 0; row < areas.height; ++row) {
    for (std::size_t column = 0; column < areas.width; ++column) {
      // Positive floats order as their bits do, so the area rides in the lowest ones.
      std::uint32_t least = UINT32_MAX;
      for_each_site(column, row, [&](std::uint8_t area, float square) {
        least = std::min(least, (std::bit_cast<std::uint32_t>(square) & ~0xffU) | area);
      });
      areas.at(column, row) = static_cast<std::uint8_t>(least);
    }
  }
  return areas;
}

std::vector<Raster> AreaMap::blended(std::span<const std::vector<float>> by_area,
                                     float blend) const {
  std::vector<Raster> means(by_area.front().size(), Raster(bend_x_.width, bend_x_.height));
  for (std::size_t point = 0; point < bend_x_.values.size(); ++point) {
    std::array<std::pair<float, std::uint8_t>, 9> sites;
    std::size_t count = 0;
    float least = HUGE_VALF;
    for_each_site(point % bend_x_.width, point / bend_x_.width,
                  [&](std::uint8_t area, float square) {
                    sites[count++] = {square, area};
                    least = std::min(least, square);
                  });
    float total = 0;
    for (auto& [weight, area] : sites) {
      weight = std::max(0.0F, 1 - (weight - least) / blend);
      weight *= weight;
      total += weight;
    }
    for (const auto& [weight, area] : sites) {
      for (std::size_t value = 0; weight > 0 && value < means.size(); ++value) {
        means[value].values[point] += by_area[area][value] * (weight / total);
      }
    }
  }
  return means;
}

}  // namespace holm::forest
