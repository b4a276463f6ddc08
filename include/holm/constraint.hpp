#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "holm/grid.hpp"
#include "holm/rules.hpp"

namespace holm {

/// The tiles that each cell of a solve may still hold: a bit for each, in 64-bit words.
class Domains {
 public:
  Domains(const std::uint64_t* words, std::size_t width) : words_(words), width_(width) {}

  [[nodiscard]] std::span<const std::uint64_t> operator[](Cell cell) const {
    return {words_ + cell * width_, width_};
  }

 private:
  const std::uint64_t* words_;
  std::size_t width_;
};

/// A rule about more than two neighbours, or a preference. An object serves one solve.
class Constraint {
 public:
  Constraint() = default;
  Constraint(const Constraint&) = delete;
  Constraint(Constraint&&) = delete;
  Constraint& operator=(const Constraint&) = delete;
  Constraint& operator=(Constraint&&) = delete;
  virtual ~Constraint() = default;

  /// Called before each choice and at the end, with at least the cells that have lost or regained
  /// tiles since the last call; the first time, all. Returns `kNoCell` unless no way of deciding
  /// the other cells can satisfy it, and then the cell around which to repair.
  virtual Cell check(const Domains& /*domains*/, std::span<const Cell> /*changed*/) {
    return kNoCell;
  }

  /// An undecided cell that should be decided next, or `kNoCell`.
  virtual Cell wanted_cell(const Domains& /*domains*/) { return kNoCell; }

  /// Scales the weights of the tiles among which the solver is about to choose.
  virtual void weigh(Cell /*cell*/, std::span<const Tile> /*tiles*/,
                     std::span<double> /*weights*/) {}
};

using Constraints = std::vector<std::unique_ptr<Constraint>>;

}  // namespace holm
