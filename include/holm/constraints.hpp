#pragma once

// Constraints for any grid and any rules.

#include <memory>
#include <span>
#include <vector>

#include "holm/constraint.hpp"
#include "holm/solver.hpp"
#include "holm/walk.hpp"

namespace holm {

/// Pins that limit each cell with no neighbour on a side to `tiles[side]`.
std::vector<Pin> border_pins(const Grid& grid, std::span<const std::vector<Tile>> tiles);

/// From `least` to `most` cells hold one of `tiles`.
std::unique_ptr<Constraint> count_between(const Grid& grid, std::span<const Tile> tiles, Cell least,
                                          Cell most);

/// How one can walk through a tile.
struct Passage {
  struct Area {
    /// Counts towards `Connection::goals`.
    bool goal = false;
    /// How many storeys further down it leads.
    int descent = 0;
  };

  /// At most `kMostAreas`.
  std::vector<Area> areas;
  /// `Exit::direction` is the tile's side.
  std::vector<Exit> exits;

  static constexpr std::size_t kMostAreas = 8;
};

/// Area 0 of each anchor cell is joined to that of every other, and to at least `goals` goals.
struct Connection {
  /// For each tile.
  std::shared_ptr<const std::vector<Passage>> passages;
  std::vector<Cell> anchors;
  std::size_t goals = 0;
};

/// Grows the walkable region from the anchors, prefers tiles that extend it, and fails as soon as
/// a part of it is sealed off too soon. A storey is a step of y, and goals are sought on the
/// lowest.
std::unique_ptr<Constraint> connected(const Grid& grid, Connection connection);

}  // namespace holm
