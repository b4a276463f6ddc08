#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "holm/kit.hpp"
#include "holm/tiles.hpp"

namespace holm {

namespace island {
struct Stock;
}  // namespace island

struct IslandParams {
  Size size;
  int houses = 3;
  int landings = 4;
  std::string theme;
  bool walk = true;
  int attempts = 64;
};

Params describe(IslandParams& params);

/// Where one can walk: the areas joined to the houses, and the ways between them.
struct WalkGraph {
  struct Node {
    Vec3 centre;
    /// Level rectangles that cover it, their corners anticlockwise from above.
    std::vector<std::array<Vec3, 4>> patches;
  };

  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    /// Where to cross.
    Vec3 point;
  };

  /// A named point in a node.
  struct Place {
    std::string name;
    Vec3 point;
    std::uint32_t node;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// Each house's doorstep.
  std::vector<Place> houses;
  std::vector<Place> landings;
};

struct Island {
  /// `kSolved`, `kGaveUp` or `kCancelled`. The members after `metrics` need the first.
  Status status = Status::kRunning;
  std::string explanation;
  std::vector<Metric> metrics;
  std::string theme;
  TileMap map;
  /// The terrain, the houses and the tufts, with a marker for each house and landing.
  Scene scene;
  WalkGraph walk;
};

/// Covers the theme, the tiles and the props.
std::uint64_t hash(const Island& island);

/// The walk graph's patches as one mesh.
Scene navigation_scene(const Island& island);

/// Makes islands from a kit of cubes. It can be used from any number of threads at once.
class IslandGenerator {
 public:
  /// Throws `Error`, with all that is lacking, if the model cannot make an island.
  explicit IslandGenerator(TileModel model);

  /// Throws `Error` if the kit cannot make such an island.
  void check(const IslandParams& params) const;

  /// Gets each attempt's solver, which it may watch and step, and the cells of the houses.
  using Observer = std::function<void(Solver&, std::span<const Cell>)>;

  [[nodiscard]] Island generate(const IslandParams& params, std::uint64_t seed,
                                const Control& control = {}, const Observer& observer = {}) const;

  [[nodiscard]] const TileModel& model() const;

 private:
  std::shared_ptr<const island::Stock> stock_;
};

}  // namespace holm
