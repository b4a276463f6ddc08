#pragma once

#include <vector>

#include "kit/floors.hpp"

namespace holm::kit {

/// The walkable areas of a piece: its floors that are clear of walls and drops, in connected sets
/// that lead out of it.
class Areas {
 public:
  Areas(const Piece& piece, const Frame& frame, const Walker& walker, std::vector<Floor> floors);

  /// Fills in the module's areas and brinks.
  void describe(Kit::Module& module) const;

  /// The exits of one cell, once the piece has been given an orientation.
  [[nodiscard]] std::vector<Exit> exits(CellOffset cell, Orientation orientation) const;

 private:
  /// A floor from which a side of a cell leads out of the piece.
  struct Threshold {
    CellOffset cell;
    Side side;
    std::uint32_t floor;
  };

  void find_thresholds();
  void number_areas();
  [[nodiscard]] WalkArea area(std::uint8_t number) const;
  [[nodiscard]] std::uint64_t places_of(Vec3 point, Side side) const;

  static constexpr std::uint8_t kNoArea = UINT8_MAX;

  std::vector<CellOffset> cells_;
  Frame frame_;
  Walker walker_;
  int margin_;
  std::vector<Floor> floors_;
  std::vector<Threshold> thresholds_;
  std::vector<std::uint8_t> area_of_;
  std::uint8_t count_ = 0;
};

/// The cell beyond a side.
CellOffset beyond(CellOffset cell, Side side);

}  // namespace holm::kit
