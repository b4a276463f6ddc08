#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holm/params.hpp"
#include "holm/tile_model.hpp"

namespace holm {

/// An example to learn from.
struct Sample {
  /// For messages.
  std::string name;
  std::size_t width = 0;
  std::size_t height = 0;
  /// In rows: `Rgba::bits()` of each pixel, or each character's code point.
  std::vector<std::uint32_t> values;
  bool text = false;
  /// Above 1 only for voxels, which are ordered as the cells of a cube map.
  std::size_t depth = 1;

  static Sample from_image(std::string name, const Image& image);
};

struct OverlapParams {
  int n = 3;
  std::optional<int> symmetry;
  bool periodic_input = true;
  bool ground = false;
};

Params describe(OverlapParams& params);

/// The overlapping model: each `n` by `n` window of the samples is a tile, weighted by how often
/// it occurs, and two may be neighbours when they agree where they overlap. The windows of
/// the `counters` are left out.
TileModel learn_patterns(std::span<const Sample> samples, const OverlapParams& params = {},
                         std::span<const Sample> counters = {});

}  // namespace holm
