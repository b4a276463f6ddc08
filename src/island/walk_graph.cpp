#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "island/finish.hpp"
#include "kit/scene.hpp"
#include "mesh/geometry.hpp"
#include "tileset/sides.hpp"

namespace holm {
namespace island {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(const TileMap& map, const Grid& grid)
      : map_(&map),
        kit_(map.legend->kit.get()),
        grid_(&grid),
        nodes_(map.cells.size() * Passage::kMostAreas, kNone) {}

  /// Makes a node of an area, in all the cells of its module, unless it is one already.
  std::uint32_t node_at(Cell cell, std::uint8_t area) {
    if (node_of(cell, area) != kNone) {
      return node_of(cell, area);
    }
    const auto node = static_cast<std::uint32_t>(graph_.nodes.size());
    add_node(cell, area);
    std::size_t next = queue_.size();
    node_of(cell, area) = node;
    for (queue_.emplace_back(cell, area); next < queue_.size(); ++next) {
      const Cell part = queue_[next].first;
      for (const Exit& exit : kit_->tiles[map_->cells[part]].exits) {
        const Cell other = grid_->link(part, exit.direction).cell;
        if (exit.area == area && is_inner(part, exit) && node_of(other, area) == kNone) {
          node_of(other, area) = node;
          queue_.emplace_back(other, area);
        }
      }
    }
    return node;
  }

  WalkGraph finish() {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const auto [cell, area] = queue_[next];
      for (const Exit& exit : kit_->tiles[map_->cells[cell]].exits) {
        if (exit.area == area && !is_inner(cell, exit)) {
          cross(cell, exit);
        }
      }
    }
    return std::move(graph_);
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t& node_of(Cell cell, std::uint8_t area) {
    return nodes_[cell * Passage::kMostAreas + area];
  }

  [[nodiscard]] bool is_inner(Cell cell, const Exit& exit) const {
    return kit_->tiles[map_->cells[cell]]
               .sockets[index_of(sides_by_direction(true)[exit.direction])] >=
           kit_->first_inner_socket;
  }

  void add_node(Cell cell, std::uint8_t number) {
    const Instance instance = kit::instance_in(*map_, cell);
    const auto orientation = static_cast<Orientation>(instance.orientation);
    const auto placed = [&](Vec3 point) { return orient(point, orientation) + instance.position; };
    const WalkArea& area = kit_->module_of(map_->cells[cell]).areas[number];
    if (area.landing) {
      graph_.landings.push_back({fmt::format("landing-{}", graph_.landings.size() + 1),
                                 placed(*area.landing),
                                 static_cast<std::uint32_t>(graph_.nodes.size())});
    }
    WalkGraph::Node& node =
        graph_.nodes.emplace_back(WalkGraph::Node{placed(area.centre), area.patches});
    for (std::array<Vec3, 4>& patch : node.patches) {
      std::ranges::transform(patch, patch.begin(), placed);
      if (is_mirrored(orientation)) {
        std::swap(patch[1], patch[3]);
      }
    }
  }

  void cross(Cell cell, const Exit& exit) {
    const Link link = grid_->link(cell, exit.direction);
    if (link.cell == kNoCell) {
      return;
    }
    for (const Exit& entry : kit_->tiles[map_->cells[link.cell]].exits) {
      if (entry.direction == link.side && (entry.places & exit.places) != 0) {
        const std::uint32_t from = node_of(cell, exit.area);
        const std::uint32_t to = node_at(link.cell, entry.area);
        // Each way is found from both ends, and kept once, at the narrower.
        const bool narrower = std::pair(std::popcount(exit.places), from) <
                              std::pair(std::popcount(entry.places), to);
        if (narrower) {
          graph_.edges.push_back({from, to, kit::position_in(*map_, cell) + exit.point});
        }
      }
    }
  }

  const TileMap* map_;
  const Kit* kit_;
  const Grid* grid_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::pair<Cell, std::uint8_t>> queue_;
  WalkGraph graph_;
};

}  // namespace

WalkGraph walk_graph(const TileMap& map, const Grid& grid, std::span<const Cell> plots) {
  GraphBuilder builder(map, grid);
  for (const Cell plot : plots) {
    builder.node_at(plot, 0);
  }
  return builder.finish();
}

}  // namespace island

Scene navigation_scene(const Island& island) {
  Mesh mesh{"navigation", {}};
  for (const WalkGraph::Node& node : island.walk.nodes) {
    for (const std::array<Vec3, 4>& patch : node.patches) {
      const auto corner = [&](std::size_t index) { return Vertex{patch[index], {0, 1, 0}}; };
      mesh.triangles.push_back({{corner(0), corner(1), corner(2)}});
      mesh.triangles.push_back({{corner(0), corner(2), corner(3)}});
    }
  }
  Scene scene;
  scene.materials = {{"navigation", {0.1F, 0.6F, 0.25F, 1}}};
  scene.instances = {{std::make_shared<const Mesh>(std::move(mesh)), {}}};
  scene.markers = island.scene.markers;
  return scene;
}

}  // namespace holm
