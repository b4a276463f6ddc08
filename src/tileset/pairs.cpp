#include "tileset/pairs.hpp"

namespace holm {

Pairs::Pairs(Tile tiles, bool cube, Lattice lattice)
    : tiles_(tiles),
      sides_(sides_by_direction(cube, lattice)),
      axes_(sides_.size() / 2, std::vector<bool>(tiles_ * tiles_)) {
  direction_of_.fill(sides_.size());
  for (std::size_t direction = 0; direction < sides_.size(); ++direction) {
    direction_of_[index_of(sides_[direction])] = direction;
  }
}

void Pairs::close_missing_sides(const Legend& legend) {
  for (std::size_t direction = 0; direction < sides_.size(); ++direction) {
    std::vector<bool> lacks_back(tiles_);
    for (Tile tile = 0; tile < tiles_; ++tile) {
      lacks_back[tile] = !shape_of(legend, tile).has(sides_[direction ^ 1U]);
    }
    for (Tile tile = 0; tile < tiles_; ++tile) {
      const bool lacks = !shape_of(legend, tile).has(sides_[direction]);
      for (Tile other = 0; lacks && other < tiles_; ++other) {
        set(tile, sides_[direction], other,
            lacks_back[other] && legend.entries[other].name == legend.entries[tile].name);
      }
    }
  }
}

std::vector<Relation> Pairs::relations() const {
  std::vector<Relation> relations;
  relations.reserve(axes_.size());
  for (const std::vector<bool>& allowed : axes_) {
    relations.push_back(Relation::from_pairs(
        static_cast<Tile>(tiles_), [&](Tile a, Tile b) { return allowed[a * tiles_ + b]; }));
  }
  return relations;
}

}  // namespace holm
