#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "holm/rules.hpp"
#include "holm/tile_map.hpp"

namespace holm {

struct Evidence;

/// Rules, and what their tiles show. `learn_patterns` and `compile_tileset` both make one: each of
/// its tiles is a square of legend entries, which for a tile set is one entry wide.
struct TileModel {
  /// Where a pattern was first seen.
  struct Origin {
    std::size_t sample = 0;
    std::size_t x = 0;
    std::size_t y = 0;
    std::size_t z = 0;
  };

  /// The tile that fills the bottom row, and no other.
  struct Ground {
    Tile tile = 0;
    /// The pattern comes from a sample that wraps, so all but its top row is sky, not ground.
    bool top_row_only = false;
  };

  Rules rules;
  std::shared_ptr<const Legend> legend;
  /// The width and height of a pattern.
  std::size_t n = 1;
  /// `n * n` legend indices for each tile, in rows; on cubes `n * n * n`, ordered as a map's cells.
  std::vector<std::uint32_t> patterns;
  std::optional<Ground> ground;
  /// For each direction, if there are any: the tiles that may face out of the map that way.
  std::vector<std::vector<Tile>> borders;
  /// Tiles that maps do without.
  std::vector<Tile> left_out;
  /// For learnt patterns only.
  std::vector<Origin> origins;
  std::vector<std::string> sample_names;
  /// What the user should know about how the model was made.
  std::vector<std::string> notes;
  /// Where the rules came from, for `diagnose`. A model may lack it.
  std::shared_ptr<const Evidence> evidence;

  /// Whether it has storeys, if its cells are not squares or cubes.
  std::optional<bool> stacked;

  [[nodiscard]] bool cube() const { return stacked.value_or(rules.relations.size() == 3); }
  [[nodiscard]] bool learnt() const { return !origins.empty(); }
  [[nodiscard]] std::size_t pattern_cells() const { return n * n * (cube() ? n : 1); }
  [[nodiscard]] std::span<const std::uint32_t> pattern(Tile tile) const {
    return std::span(patterns).subspan(tile * pattern_cells(), pattern_cells());
  }

  /// For messages: `road 1`, or `pattern 7 (maze.png 3,0)`.
  [[nodiscard]] std::string tile_name(Tile tile) const;

  /// The tile of a tile set that is called `NAME K`; a bare name has K = 0. Throws `Error` if none
  /// is.
  [[nodiscard]] Tile tile_named(std::string_view name) const;
};

/// A sentence for each likely mistake in a tile set: a module with a side that nothing fits, or
/// modules that can never share a map with the rest. Includes the model's `notes`.
std::vector<std::string> findings_of(const TileModel& laid);

}  // namespace holm
