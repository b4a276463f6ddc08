#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "holm/automata.hpp"
#include "holm/params.hpp"
#include "holm/result.hpp"
#include "holm/scene.hpp"

namespace holm {

struct CaveParams {
  Size size;
  std::string rule = "roguelike";
  std::optional<int> steps;
  double floor = 0.45;
  std::optional<double> fill;
  double variety = 0.5;
  bool connect = true;
  int smallest_room = 12;
  double tunnel_width = 2.5;
  bool endless = false;
  std::vector<double> origin;
};

Params describe(CaveParams& params);

/// Cells that stay as they are. The two grids have one size, and no cell is in both. In an endless
/// cave their north-west cell is (0, 0).
struct CavePaint {
  BitGrid walls;
  BitGrid floors;
};

struct CaveCell {
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t layer = 0;

  bool operator==(const CaveCell&) const = default;
};

struct Cave {
  /// `kSolved`, unless no floor is left or painted floor is walled off. The members after `metrics`
  /// need that.
  Status status = Status::kRunning;
  std::string explanation;
  std::vector<Metric> metrics;
  BitGrid walls;
  /// Floor cells that are a long walk apart. An endless cave has none.
  std::optional<CaveCell> entrance;
  std::optional<CaveCell> exit;
  /// Where the north-west cell of an endless cave lies.
  std::int64_t x = 0;
  std::int64_t y = 0;
};

std::uint64_t hash(const Cave& cave);

/// The rock's surface, facing the floor, with a metre for each cell. A flat cave gets a floor at
/// height 0 and no ceiling.
IndexedMesh mesh_of(const Cave& cave);

/// A scene for that mesh: its material, and the markers `entrance` and `exit`.
Scene markers_of(const Cave& cave);

/// Throws `Error`, as `mesh_of` does, past 2^24 cells.
void check_cave_mesh(std::size_t cells);

/// It can be used from any number of threads at once.
class CaveGenerator {
 public:
  /// Sees the walls after each step of the automaton, and as rooms are filled and tunnels dug.
  using Observer = std::function<void(const BitGrid&)>;

  /// Throws `Error` for parameters that cannot work.
  explicit CaveGenerator(CaveParams params, CavePaint paint = {});

  [[nodiscard]] Cave generate(std::uint64_t seed, const Control& control = {},
                              const Observer& observer = {}) const;

  /// Any part of a cave without end, whatever `endless` and `origin` say. Parts agree wherever they
  /// overlap, and a cave of cubes keeps its height.
  [[nodiscard]] BitGrid chunk(std::uint64_t seed, const Rectangle& area,
                              const Control& control = {}, const Observer& observer = {}) const;

  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(area_.width * area_.height) * layers_;
  }
  [[nodiscard]] const CaveParams& params() const { return params_; }
  [[nodiscard]] const CavePaint& paint() const { return paint_; }

 private:
  [[nodiscard]] BitGrid grow(std::uint64_t seed, double fill, const Rectangle& area,
                             const CavePaint& fixed, const Control& control,
                             const Observer& observer) const;

  CaveParams params_;
  CavePaint paint_;
  Rectangle area_;
  std::size_t layers_ = 1;
  /// A rule for each step.
  std::vector<CellRule> schedule_;
  double fill_ = 0;
};

}  // namespace holm
