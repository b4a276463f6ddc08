#pragma once

#ifdef HOLM_HAS_CADICAL

#include <algorithm>
#include <cadical.hpp>

#include "support/plain_solver.hpp"

namespace holm::testing {

/// A tiling as a formula for CaDiCaL, to which more clauses can be added.
class Sat {
 public:
  Sat(const Grid& grid, const Rules& rules, const plain::Domains& allowed)
      : tiles_(rules.tiles()), variables_(static_cast<int>(grid.cells() * tiles_)) {
    sat_.set("quiet", 1);
    for (Cell cell = 0; cell < grid.cells(); ++cell) {
      std::vector<int> some;
      for (Tile tile = 0; tile < tiles_; ++tile) {
        some.push_back(holds(cell, tile));
        if (!allowed[cell][tile]) {
          add({-holds(cell, tile)});
        }
        for (Tile other = 0; other < tile; ++other) {
          add({-holds(cell, tile), -holds(cell, other)});
        }
      }
      add(some);
      for (int side = 0; side < grid.sides(); ++side) {
        add_link(grid, rules, cell, side);
      }
    }
  }

  [[nodiscard]] int holds(Cell cell, Tile tile) const {
    return static_cast<int>(1 + cell * tiles_ + tile);
  }

  void add(const std::vector<int>& clause) {
    std::ranges::for_each(clause, [&](int literal) { sat_.add(literal); });
    sat_.add(0);
  }

  /// A new variable that is true if any of these is.
  int any_of(std::vector<int> literals) {
    const int any = ++variables_;
    std::ranges::for_each(literals, [&](int literal) { add({-literal, any}); });
    literals.push_back(-any);
    add(literals);
    return any;
  }

  bool solve() { return sat_.solve() == 10; }

 private:
  void add_link(const Grid& grid, const Rules& rules, Cell cell, int side) {
    const Link link = grid.link(cell, side);
    if (link.cell == kNoCell || std::pair(link.side, link.cell) < std::pair(side, cell)) {
      return;
    }
    const auto joint = std::ranges::find(grid.joints(), Joint{side, link.side, link.twist}) -
                       grid.joints().begin();
    for (Tile pair = 0; pair < tiles_ * tiles_; ++pair) {
      const Tile a = pair / tiles_;
      const Tile b = pair % tiles_;
      if (std::ranges::count(rules.neighbours(a, static_cast<std::uint32_t>(2 * joint)), b) == 0) {
        add({-holds(cell, a), -holds(link.cell, b)});
      }
    }
  }

  CaDiCaL::Solver sat_;
  Tile tiles_;
  int variables_;
};

}  // namespace holm::testing

#endif
