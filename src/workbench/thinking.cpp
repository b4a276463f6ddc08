#include <algorithm>

#include "base/fail.hpp"
#include "field/image_ops.hpp"
#include "formats/images.hpp"
#include "island/finish.hpp"
#include "kit/scene.hpp"
#include "mesh/geometry.hpp"
#include "workbench/scene_data.hpp"
#include "workbench/views.hpp"

namespace holm::workbench {
namespace {

constexpr Cell kMostCells = 16'384;
constexpr std::size_t kMostFrames = 1000;

/// A cell, the number of its candidates, and three of them.
using Change = std::array<std::uint32_t, 5>;

/// The corners of the floor that is joined to the anchors through decided cells.
std::vector<Vec3> walkable(std::span<const Change> cells, const Grid& grid,
                           std::span<const Cell> anchors, const TileModel& model) {
  const std::vector<Kit::Part>& parts = model.legend->kit->tiles;
  const auto closed = static_cast<Tile>(
      std::ranges::find_if(parts, [](const Kit::Part& part) { return part.exits.empty(); }) -
      parts.begin());
  TileMap map{grid.size(), true, {}, std::vector<Tile>(cells.size()), model.legend};
  std::ranges::transform(cells, map.cells.begin(),
                         [&](const Change& cell) { return cell[1] == 1 ? cell[2] : closed; });
  std::vector<Cell> decided;
  std::ranges::copy_if(anchors, std::back_inserter(decided),
                       [&](Cell cell) { return cells[cell][1] == 1; });
  std::vector<Vec3> corners;
  for (const WalkGraph::Node& node : closed < parts.size()
                                         ? island::walk_graph(map, grid, decided).nodes
                                         : std::vector<WalkGraph::Node>()) {
    for (const auto& [a, b, c, d] : node.patches) {
      corners.insert(corners.end(), {a, b, c, a, c, d});
    }
  }
  return corners;
}

Json frames_of(Solver& solver, std::span<const Cell> anchors, const TileModel& model,
               Packet& packet, const Control& control) {
  const Cell count = solver.grid().cells();
  if (count > kMostCells) {
    fail("A solve of up to {} cells can be watched, and this has {}.", kMostCells, count);
  }
  std::vector<Cell> repaired;
  solver.watch([&](const Event& event) {
    if (event.kind != Event::Kind::kChoice) {
      repaired.insert(repaired.end(), event.cells.begin(), event.cells.end());
    }
  });
  std::vector<Change> cells(count);
  Json frames = Json::array();
  for (bool last = false; !last && !control.cancelled();) {
    last = solver.status() != Status::kRunning;
    std::vector<Change> changes;
    for (Cell cell = 0; cell < count; ++cell) {
      std::vector<Tile> tiles = solver.candidates(cell);
      const auto size = static_cast<std::uint32_t>(tiles.size());
      tiles.resize(std::max(size, 1U));
      if (const Change now{cell, size, tiles.front(), tiles[size / 2], tiles.back()};
          now != std::exchange(cells[cell], now)) {
        changes.push_back(now);
      }
    }
    frames.push_back({{"changes", packet.add(changes)},
                      {"repairs", packet.add(std::exchange(repaired, {}))},
                      {"walkable", packet.add(anchors.empty() ? std::vector<Vec3>()
                                                              : walkable(cells, solver.grid(),
                                                                         anchors, model))}});
    solver.step(frames.size() < kMostFrames ? 1 + count / 600 : UINT64_MAX);
  }
  solver.watch({});
  return frames;
}

/// Each tile's mesh, as it stands in cell 0.
Json meshes_of(const TileModel& model, Json answer, Packet& packet) {
  const Kit& kit = *model.legend->kit;
  SceneData data(packet, Json::object());
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    Scene scene{kit.materials, {}, {}, {}};
    if (kit.tiles[tile].leads && !kit.module_of(tile).mesh->triangles.empty()) {
      scene.instances.push_back(
          kit::instance_in({{1, 1, 1}, model.cube(), {}, {tile}, model.legend}, 0));
    }
    answer["pieces"].push_back(data.groups_of(scene));
  }
  answer["cell"] = {kit.cell.x, kit.cell.y, kit.cell.z};
  return data.finish(std::move(answer));
}

/// A column with each entry's picture, and the entry that each tile shows.
Json pictures_of(const TileModel& model, Json answer, Packet& packet) {
  const Atlas& full = model.legend->atlas;
  const std::size_t side =
      std::clamp<std::size_t>(16'000 / std::max<std::size_t>(1, full.count()), 1, 24);
  const Atlas atlas = resized(full, side, side);
  answer["atlas"] = packet.add_image({side, side * atlas.count(), atlas.pixels});
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    answer["entries"].push_back(model.pattern(tile).front());
  }
  return answer;
}

}  // namespace

Json thinking_of(const Maker& maker, std::uint64_t seed, Packet& packet, const Control& control) {
  Json answer = Json::object();
  const TileModel* const model = maker.tile_model();
  if (model != nullptr && !model->legend->tiling) {
    maker.replay(seed, [&](Solver& solver, std::span<const Cell> anchors) {
      // Only the last attempt is kept.
      packet = {};
      const Size size = solver.grid().size();
      answer = {{"frames", frames_of(solver, anchors, *model, packet, control)},
                {"size", model->cube() ? Json{size.width, size.height, size.depth}
                                       : Json{size.width, 1, size.height}}};
    });
  }
  if (model != nullptr && !answer.empty()) {
    return (model->legend->kit ? meshes_of : pictures_of)(*model, std::move(answer), packet);
  }
  for (const Image& image : maker.film(seed, control)) {
    answer["film"].push_back(packet.add(encode_png(image)));
  }
  if (answer.empty()) {
    fail(
        "This step cannot be watched. Terrain, caves, Life, islands, and maps on squares or cubes "
        "without a designer's rules can.");
  }
  return answer;
}

}  // namespace holm::workbench
