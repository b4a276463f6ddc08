#pragma once

#include <algorithm>

#include "holm/design.hpp"
#include "solver/domain.hpp"

namespace holm::design {

/// The neighbours of a map's cells, quicker to ask than the grid.
class Neighbours {
 public:
  explicit Neighbours(const Grid& grid);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] unsigned sides() const { return sides_; }
  /// The neighbour's side that leads back.
  [[nodiscard]] unsigned back(Cell cell, unsigned side) const { return backs_[rows_[cell] + side]; }
  /// The cell itself if it has no other there.
  [[nodiscard]] Cell of(Cell cell, unsigned side) const {
    return cell + static_cast<Cell>(hops_[rows_[cell] + side].offset);
  }

 private:
  Grid grid_;
  unsigned sides_;
  std::span<const Hop> hops_;
  std::vector<std::uint32_t> rows_;
  /// For each hop.
  std::vector<std::uint8_t> backs_;
};

/// A design laid over the solver's grid. Each cell of the map shows one *place* in the pattern of
/// one of the solver's cells, which is its *source*.
struct Plan {
  Plan(TileModel its_model, MapParams its_params, Design its_design);

  [[nodiscard]] std::uint32_t shown(Tile tile, Cell cell) const {
    return !is_cut.empty() && is_cut[cell] ? blank : model.patterns[tile * area + places[cell]];
  }
  [[nodiscard]] Cell cells() const { return static_cast<Cell>(sources.size()); }
  [[nodiscard]] bool counts(Cell cell) const { return is_cut.empty() || !is_cut[cell]; }

  /// The tiles that show one of the entries at a place.
  [[nodiscard]] std::vector<Tile> tiles_showing(const Entries& entries, std::size_t place) const;

  /// The bare problem with these limits.
  [[nodiscard]] Problem problem_with(std::span<const Design::Limit> limits) const;

  [[nodiscard]] std::string name_of(Cell cell) const;

  TileModel model;
  MapParams params;
  Design design;
  TileMap map;
  /// The places in a pattern.
  std::size_t area;
  Neighbours neighbours;
  std::vector<Cell> sources;
  std::vector<std::uint16_t> places;
  /// The first cell of the map for each source, and for each of those the next or `kNoCell`.
  std::vector<Cell> first_shown;
  std::vector<Cell> next_shown;
  std::vector<bool> is_cut;
  std::uint32_t blank = 0;
  /// With only the model's own pins, and with the cut cells held by a tile that fits anything.
  Problem bare;
  Problem problem;
};

/// Some entries, and the tiles that show them.
class EntrySet {
 public:
  EntrySet(const Plan& plan, Entries entries)
      : plan_(&plan), entries_(std::move(entries)), masks_(plan.area) {}

  /// Those with which a cell's source makes it show one.
  [[nodiscard]] solver::ConstDomain tiles_for(Cell cell);

  [[nodiscard]] bool could(const Domains& domains, Cell cell) {
    return plan_->counts(cell) && solver::overlap(domains[plan_->sources[cell]], tiles_for(cell));
  }
  [[nodiscard]] bool must(const Domains& domains, Cell cell) {
    return plan_->counts(cell) && solver::is_subset(domains[plan_->sources[cell]], tiles_for(cell));
  }

 private:
  const Plan* plan_;
  Entries entries_;
  /// For each place, once it is needed.
  std::vector<std::vector<solver::Word>> masks_;
};

/// Those whose exits have any of these bits.
Entries entries_with(const Design::Paths& paths, unsigned bits);

inline Entries opposite(Entries entries) {
  entries.flip();
  return entries;
}

}  // namespace holm::design
