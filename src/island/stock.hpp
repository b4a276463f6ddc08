#pragma once

#include <memory>
#include <string>
#include <vector>

#include "holm/constraints.hpp"
#include "holm/island.hpp"

namespace holm::island {

/// Whether a module or prop may appear on an island of this theme.
inline bool in_theme(const Kit::Module& module, std::string_view theme) {
  return module.theme.empty() || module.theme == theme;
}

/// What a kit offers an island.
struct Stock {
  /// Throws `Error` with what the kit lacks for any island.
  explicit Stock(TileModel kit_model);

  /// Whether a tile may lie in the lowest layer, or in one above it.
  [[nodiscard]] bool may_lie(Tile tile, bool lowest) const;

  TileModel model;
  const Kit* kit;
  CompiledRules rules;
  std::shared_ptr<const std::vector<Passage>> passages;
  std::vector<std::string> themes;
  /// Where houses stand: the tiles tagged so, or else all bare flat ground.
  std::vector<Tile> plots;
  bool plots_are_tagged = false;
  bool has_water = false;
  bool has_cliffs = false;
  bool has_stairs = false;
  bool has_landings = false;
};

}  // namespace holm::island
