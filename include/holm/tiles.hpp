#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "holm/solver.hpp"
#include "holm/tile_map.hpp"
#include "holm/tile_model.hpp"

namespace holm {

struct MapParams {
  Size size;
  bool periodic = false;
  std::string wrap;
  SolverParams solver;
};

Params describe(MapParams& params);

struct TileResult {
  Status status = Status::kRunning;
  /// Has cells only if the status is `kSolved`.
  TileMap map;
  std::vector<Metric> metrics;
  /// If the solve is impossible or gave up: where, and the same in a sentence.
  std::optional<Conflict> conflict;
  std::string explanation;
};

/// Makes maps from a model. It can be used from any number of threads at once.
class TileGenerator {
 public:
  explicit TileGenerator(TileModel model);

  [[nodiscard]] TileResult generate(const MapParams& params, std::uint64_t seed,
                                    const Control& control = {}) const;

  /// To step, watch or pin a solve, make a `Solver` for this problem, and pass it to `result`.
  /// For a tile set, its cells are the map's. For patterns, a cell is a pattern's top-left corner.
  [[nodiscard]] Problem problem(const MapParams& params) const;
  [[nodiscard]] TileResult result(const MapParams& params, const Solver& solver) const;

  [[nodiscard]] const TileModel& model() const { return model_; }

 private:
  TileModel model_;
  CompiledRules rules_;
};

}  // namespace holm
