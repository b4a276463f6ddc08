#include "tileset/pairs.hpp"

namespace holm {

Pairs::Pairs(Tile tiles, bool cube)
    : tiles_(tiles),
      sides_(sides_by_direction(cube)),
      axes_(sides_.size() / 2, std::vector<bool>(tiles_ * tiles_)) {
  direction_of_.fill(sides_.size());
  for (std::size_t direction = 0; direction < sides_.size(); ++direction) {
    direction_of_[index_of(sides_[direction])] = direction;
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
