#include "forest/relief.hpp"

#include <cmath>

#include "field/raster_ops.hpp"
#include "forest/areas.hpp"
#include "holm/noise.hpp"
#include "holm/random.hpp"
#include "mesh/indexed.hpp"

namespace holm::forest {
namespace {

constexpr std::size_t kSide = kMeshSteps + 3;

/// Where a place falls along a map's side of `length` points or pixels, whose longest is `longest`.
double on_map(double metres, double length, double longest, const Plan& plan) {
  return length / 2 + metres * longest / plan.recipe.params.map_extent.value_or(1);
}

void read_map(const Raster& map, const Plan& plan, std::int64_t x, std::int64_t z, Raster& part) {
  const auto place = [&](std::int64_t vertex, std::size_t points) {
    return static_cast<float>(
        on_map(static_cast<double>(vertex) * plan.recipe.params.chunk / kMeshSteps,
               static_cast<double>(points - 1),
               static_cast<double>(std::max(map.width, map.height) - 1), plan));
  };
  for (std::size_t row = 0; row < kSide; ++row) {
    for (std::size_t column = 0; column < kSide; ++column) {
      part.at(column, row) = sample(map, place(x + static_cast<std::int64_t>(column), map.width),
                                    place(z + static_cast<std::int64_t>(row), map.height));
    }
  }
}

/// The areas' hilliness, eased across their borders.
Raster hilliness_of(const Plan& plan, std::uint64_t seed, ChunkKey chunk) {
  // Two more points on every side keep the cubic the same in neighbouring chunks.
  constexpr std::size_t kPoints = kAreaSteps + 5;
  constexpr std::size_t kRatio = kMeshSteps / kAreaSteps;
  std::vector<std::vector<float>> by_area;
  by_area.reserve(plan.recipe.areas.size());
  for (const ForestArea& area : plan.recipe.areas) {
    by_area.push_back({static_cast<float>(area.hilliness)});
  }
  const AreaMap areas(plan, seed, chunk.x * kAreaSteps - 2, chunk.z * kAreaSteps - 2, kPoints,
                      kPoints);
  Raster hilliness(kSide, kSide);
  constexpr std::size_t kWhole = (kPoints - 1) * kRatio + 1;
  resample(areas.blended(by_area, 0.5F).front(), {2 * kRatio - 1, 2 * kRatio - 1, kWhole, kWhole},
           hilliness);
  return hilliness;
}

}  // namespace

Relief::Relief(const Plan& plan, std::uint64_t seed, ChunkKey chunk)
    : spacing_(static_cast<float>(plan.recipe.params.chunk / kMeshSteps)),
      steps_per_millimetre_(kMeshSteps / static_cast<float>(plan.chunk)),
      heights_(kSide, kSide),
      moisture_(kSide, kSide) {
  const ForestRecipe& recipe = plan.recipe;
  const std::int64_t x = chunk.x * kMeshSteps - 1;
  const std::int64_t z = chunk.z * kMeshSteps - 1;
  const auto fill = [&](Raster& raster, std::uint64_t key, double wavelength, int octaves,
                        double amplitude) {
    fill_with_noise(
        raster,
        {Random(seed, key).next(), wavelength, octaves, static_cast<float>(amplitude), 0.45F}, x, z,
        recipe.params.chunk / kMeshSteps);
  };
  if (recipe.heights.values.empty()) {
    Raster hills(kSide, kSide);
    fill(heights_, 4, 420, 2, recipe.params.relief);
    fill(hills, 5, 55, 3, 1);
    const Raster hilliness = hilliness_of(plan, seed, chunk);
    for (std::size_t point = 0; point < hills.values.size(); ++point) {
      heights_.values[point] += hills.values[point] * hilliness.values[point];
    }
  } else {
    read_map(recipe.heights, plan, x, z, heights_);
  }
  if (recipe.moisture.values.empty()) {
    fill(moisture_, 6, 110, 2, 0.6);
    std::ranges::transform(moisture_.values, moisture_.values.begin(),
                           [](float noise) { return std::clamp(0.5F + noise, 0.0F, 1.0F); });
  } else {
    read_map(recipe.moisture, plan, x, z, moisture_);
  }
}

Footing Relief::at(Millimetres x, Millimetres z) const {
  const float across = static_cast<float>(x) * steps_per_millimetre_;
  const float down = static_cast<float>(z) * steps_per_millimetre_;
  const auto column = static_cast<std::int32_t>(across);
  const auto row = static_cast<std::int32_t>(down);
  const float east = across - static_cast<float>(column);
  const float south = down - static_cast<float>(row);
  const float* const corner =
      &heights_.at(static_cast<std::size_t>(column) + 1, static_cast<std::size_t>(row) + 1);
  // Both triangles of a square hold its north-east corner.
  const std::size_t far = east + south > 1 ? 1 : 0;
  const float rise_east = corner[far * kSide + 1] - corner[far * kSide];
  const float rise_south = corner[kSide + far] - corner[far];
  return {corner[1] + rise_east * (east - 1) + rise_south * south,
          std::sqrt(rise_east * rise_east + rise_south * rise_south) / spacing_,
          sample(moisture_, across + 1, down + 1)};
}

IndexedMesh Relief::mesh() const {
  IndexedMesh mesh{"ground", {}, {}, 0};
  mesh.vertices.reserve((kSide - 2) * (kSide - 2));
  // The texture's outer pixels have their middles on the chunk's edges.
  const auto texel = [](float steps) {
    return (0.5F + steps * (kTextureSide - 1) / kMeshSteps) / kTextureSide;
  };
  const auto metres = [&](float steps) {
    return static_cast<float>(std::round(double{spacing_} * steps * 1e4) / 1e4);
  };
  for (std::size_t row = 1; row + 1 < kSide; ++row) {
    for (std::size_t column = 1; column + 1 < kSide; ++column) {
      const auto east = static_cast<float>(column - 1);
      const auto south = static_cast<float>(row - 1);
      mesh.vertices.push_back({{metres(east), heights_.at(column, row), metres(south)},
                               normal_at(heights_, spacing_, column, row),
                               {texel(east), texel(south)}});
    }
  }
  join_as_grid(mesh, 0, kSide - 2);
  return mesh;
}

Raster Relief::moisture() const { return cropped(moisture_, 1, 1, kSide - 2, kSide - 2); }

bool is_on(const BitGrid& mask, const Plan& plan, Millimetres x, Millimetres z) {
  const auto pixel = [&](Millimetres at, std::size_t length) {
    const double place = on_map(static_cast<double>(at) / 1000, static_cast<double>(length),
                                static_cast<double>(std::max(mask.width(), mask.rows())), plan);
    return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(length - 1)));
  };
  return mask.at(pixel(x, mask.width()), pixel(z, mask.rows()));
}

}  // namespace holm::forest
