#pragma once

#include <vector>

#include "holm/constraint.hpp"
#include "solver/kernel.hpp"

namespace holm::solver {

/// Makes a search's choices in place of the kernel when there are constraints to consult.
class Steering {
 public:
  explicit Steering(Constraints constraints) : constraints_(std::move(constraints)) {}

  [[nodiscard]] bool active() const { return !constraints_.empty(); }

  /// The constraints will hear of these cells, of those on the trail from `start`, or of all.
  void note(std::span<const Cell> cells);
  void note_trail(const Wave& wave, std::size_t start);
  void note_all() { all_changed_ = true; }

  /// Like `Kernel::advance`, for at most one choice. A conflict may also be a broken constraint,
  /// and then no choice was made.
  Stop advance(Wave& wave, const Kernel& kernel, std::uint64_t choices);

 private:
  Cell check(const Wave& wave);
  Tile pick_tile(Wave& wave, Cell cell);

  Constraints constraints_;
  bool all_changed_ = true;
  std::vector<Cell> changed_;
  std::vector<Tile> tiles_;
  std::vector<double> weights_;
};

}  // namespace holm::solver
