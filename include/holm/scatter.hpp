#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "holm/bit_grid.hpp"
#include "holm/control.hpp"
#include "holm/params.hpp"
#include "holm/raster.hpp"

namespace holm {

/// A place on the ground: east and south.
struct Spot {
  double x = 0;
  double z = 0;

  bool operator==(const Spot&) const = default;
};

struct ScatterParams {
  std::vector<double> size{100};
  std::vector<double> origin{};
  double spacing = 2;
  std::optional<double> max_spacing{};
  double looseness = 0.1;
};

Params describe(ScatterParams& params);

/// The mask and the map are stretched over the area, at any size. All three are optional.
struct ScatterInputs {
  /// Where points may lie.
  BitGrid mask;
  /// From 0 for `spacing` to 1 for `max_spacing`.
  Raster spacing_map;
  /// These stay, wherever they are, and the others keep their distance from them.
  std::vector<Spot> fixed;
};

/// Poisson-disc points, of which no two are nearer than the lesser of their spacings. The fixed
/// ones come first. If the work is cancelled, they cover only a part of the area.
std::vector<Spot> scatter(const ScatterParams& params, const ScatterInputs& inputs,
                          std::uint64_t seed, const Control& control = {});

/// The north-west and the south-east corner. Throws `Error` for what `scatter` would refuse.
std::pair<Spot, Spot> scatter_area(const ScatterParams& params, const ScatterInputs& inputs);

}  // namespace holm
