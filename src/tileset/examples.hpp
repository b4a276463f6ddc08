#pragma once

#include <functional>

#include "grid/orientation.hpp"
#include "holm/overlap.hpp"
#include "holm/surface.hpp"

namespace holm {

/// Samples, and what their values mean.
struct Examples {
  std::span<const Sample> samples;
  /// What these show must not appear. They never wrap.
  std::span<const Sample> counters;
  /// A legend with an entry for each of these values.
  std::function<Legend(std::span<const std::uint32_t>)> legend;
  /// What a value becomes when its cell is turned or mirrored. If empty, it stays as it is.
  std::function<std::uint32_t(std::uint32_t, Orientation)> oriented;
  /// The samples are of voxels, and turn about the vertical.
  bool cube = false;
  int usual_symmetry = 1;
  /// If the cells are hexagons or diamonds: for each sample, and then each counter-example.
  std::vector<Stagger> staggers{};
};

/// The overlapping model, as `learn_patterns` describes it.
TileModel learn_windows(const Examples& examples, const OverlapParams& params);

TileModel learn_staggered_windows(const Examples& examples, const OverlapParams& params);

/// Throws `Error` if it cannot wrap as it should.
Surface hexagons_of(const Sample& sample, Stagger stagger, bool wraps);

/// The tiled model of flat samples: each value is a tile, weighted by how often it occurs, and two
/// may be neighbours as they are somewhere in a sample, seen in one of the `orientations`.
TileModel learn_pairs(const Examples& examples, std::span<const Orientation> orientations,
                      bool periodic_input);

/// The orientations that turns and mirrors give. Without turns, the mirror is left-right.
std::vector<Orientation> orientations_of(bool turn, bool mirror);

/// As `source_places`, for a box in the order of a cube map's cells that turns about the vertical.
std::vector<std::size_t> box_places(std::size_t width, std::size_t height, std::size_t depth,
                                    Orientation orientation);

}  // namespace holm
