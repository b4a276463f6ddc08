#include "terrain/mesh.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/indexed.hpp"
#include "terrain/layers.hpp"

namespace holm::terrain {
namespace {

std::vector<std::size_t> stops(std::size_t first, std::size_t count, std::size_t step) {
  std::vector<std::size_t> all;
  for (std::size_t at = 0; at + 1 < count; at += step) {
    all.push_back(first + at);
  }
  all.push_back(first + count - 1);
  return all;
}

Vec3 place_of(const Terrain& terrain, std::size_t x, std::size_t y, float height) {
  return {static_cast<float>(x) * terrain.spacing, height, static_cast<float>(y) * terrain.spacing};
}

}  // namespace

IndexedMesh ground_mesh(const Terrain& terrain, const Piece& piece, std::size_t step,
                        bool on_water) {
  const std::vector<std::size_t> columns = stops(piece.x, piece.width, step);
  const auto texel = [](std::size_t at, std::size_t count) {
    return (static_cast<float>(at) + 0.5F) / static_cast<float>(count);
  };
  IndexedMesh mesh{"ground", {}, {}, 0};
  for (const std::size_t y : stops(piece.y, piece.height, step)) {
    for (const std::size_t x : columns) {
      const float depth = on_water ? terrain.water.at(x, y) : 0;
      mesh.vertices.push_back(
          {place_of(terrain, x, y, terrain.heights.at(x, y) + depth),
           depth > 0 ? Vec3{0, 1, 0} : normal_at(terrain.heights, terrain.spacing, x, y),
           {texel(x - piece.x, piece.width), texel(y - piece.y, piece.height)}});
    }
  }
  join_as_grid(mesh, 0, columns.size());
  return mesh;
}

IndexedMesh water_mesh(const Terrain& terrain, const Piece& piece, std::size_t step) {
  IndexedMesh mesh{"water", {}, {}, 1};
  const auto add_quad = [&](std::array<std::size_t, 2> xs, std::array<std::size_t, 2> ys,
                            float level) {
    for (std::size_t corner = 0; corner < 4; ++corner) {
      mesh.vertices.push_back(
          {place_of(terrain, xs[corner % 2], ys[corner / 2], level), {0, 1, 0}});
    }
    join_as_grid(mesh, mesh.vertices.size() - 4, 2);
  };
  if (terrain.min_height < terrain.sea_level) {
    add_quad({piece.x, piece.x + piece.width - 1}, {piece.y, piece.y + piece.height - 1},
             terrain.sea_level);
  }
  const auto lake_at = [&](std::size_t x, std::size_t y) {
    const float level = terrain.heights.at(x, y) + terrain.water.at(x, y);
    return terrain.water.at(x, y) == 0 ? terrain.lakes.end()
                                       : std::ranges::find_if(terrain.lakes, [&](const Lake& lake) {
                                           return std::abs(lake.surface - level) < 2e-3F;
                                         });
  };
  const std::vector<std::size_t> columns = stops(piece.x, piece.width, step);
  const std::vector<std::size_t> rows = stops(piece.y, piece.height, step);
  for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
    for (std::size_t column = 0; column + 1 < columns.size(); ++column) {
      const std::array xs{columns[column], columns[column + 1]};
      const std::array ys{rows[row], rows[row + 1]};
      const auto lake = std::min({lake_at(xs[0], ys[0]), lake_at(xs[1], ys[0]),
                                  lake_at(xs[0], ys[1]), lake_at(xs[1], ys[1])});
      if (lake != terrain.lakes.end()) {
        add_quad(xs, ys, lake->surface);
      }
    }
  }
  return mesh;
}

}  // namespace holm::terrain
