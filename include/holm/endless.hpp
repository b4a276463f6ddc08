#pragma once

// Tile maps without end, east, west, north and south. Cubes have a fixed height.

#include <cstdint>
#include <memory>
#include <vector>

#include "holm/design.hpp"
#include "holm/stream.hpp"
#include "holm/tiles.hpp"

namespace holm {

namespace endless {
struct Shared;
class World;
}  // namespace endless

/// The north-west cell of a window. On a square grid, z is the map's y.
struct Origin {
  std::int64_t x = 0;
  std::int64_t z = 0;
};

/// The same, as users write it.
struct EndlessParams {
  bool endless = false;
  std::vector<double> origin;

  bool operator==(const EndlessParams&) const = default;
};

Params describe(EndlessParams& params);

/// Throws `Error` unless `endless` is set, and any origin is two whole numbers.
Origin origin_of(const EndlessParams& params);

/// The model with the bans, pins and weights that a design gives to `all`. Throws `Error`, with the
/// reason, for any other rule.
TileModel ruled_everywhere(TileModel model, const DesignParams& params);

/// One seed's map. It remembers a bounded number of the blocks that it has solved, which saves work
/// and changes no result. Copies share those, and can be used from any number of threads at once.
class EndlessMap {
 public:
  /// A window of the generator's size. Windows agree wherever they overlap, in whatever order they
  /// are made. Either every window of every seed is solved, or none is. Throws `Error` for an
  /// origin more than 2^52 cells out.
  [[nodiscard]] TileResult window(Origin origin, const Control& control = {}) const;

  /// For a `Streamer`, with cells of `cell` metres, and chunks wanted within `view` metres. Its one
  /// stage is a `TileMap`: the window at the chunk's key times the window's side. Throws `Error` if
  /// windows are not square, or cannot be solved.
  [[nodiscard]] StreamSource source(double cell, double view) const;

 private:
  friend class EndlessGenerator;
  explicit EndlessMap(std::shared_ptr<const endless::World> world) : world_(std::move(world)) {}

  std::shared_ptr<const endless::World> world_;
};

/// Makes endless maps from a model. It can be used from any number of threads at once.
class EndlessGenerator {
 public:
  /// The size is that of a window; but for the height of cubes, it has no effect on the map. A
  /// budget is for each block. Throws `Error` for wrapping, or a model with a ground row. It makes
  /// trial solves, so keep it for every seed.
  EndlessGenerator(TileModel model, const MapParams& params);

  [[nodiscard]] EndlessMap map(std::uint64_t seed) const;

  [[nodiscard]] const TileModel& model() const;

  /// How much of a trial map repeats with a fixed period: from 0, for no more than by chance, to 1.
  /// It is high only if the rules leave no choice within a closed rim, as a chessboard's do.
  [[nodiscard]] double repetition() const { return repetition_; }

 private:
  std::shared_ptr<const endless::Shared> shared_;
  int scale_ = 1;
  double repetition_ = 0;
};

}  // namespace holm
