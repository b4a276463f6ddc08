#pragma once

// What the reports of `holm check` all say.

#include <string>
#include <vector>

#include "doctor/chart.hpp"

namespace holm {

/// In a tile set, the sides that accept the same neighbours count as one socket.
std::string socket_name(const doctor::Chart& chart, Tile tile, std::uint32_t direction);

/// A module's orientations, cells and walkable areas, and where it was defined.
std::string module_summary(const doctor::Chart& chart, std::span<const Tile> module);

struct FaceListing {
  std::string face;
  std::string socket;
  /// The modules that fit it.
  std::string neighbours;
  /// A line for each rule that allows or denies some.
  std::vector<std::string> rules;
  Tile tile = 0;
  std::uint32_t direction = 0;
};

/// The outer faces of a module as it is drawn.
std::vector<FaceListing> faces_of(const doctor::Chart& chart, std::span<const Tile> module);

/// Sentences that count the tiles and the findings.
std::string tile_count(const doctor::Chart& chart);
std::string finding_count(const Diagnosis& diagnosis);

}  // namespace holm
