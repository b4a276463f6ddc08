#pragma once

#include <cstdint>

#include "solver/rim.hpp"

namespace holm::solver {

/// Keeps `Wave::lookahead` about as short as a tile set can bear. Time is counted in choices.
class Lookahead {
 public:
  /// It is longer within a closed rim, which brings more dead ends.
  Lookahead(Order order, Tile tiles, const Rim& rim);

  [[nodiscard]] std::uint32_t value() const { return value_; }

  /// A longer lookahead would have avoided a dead end. Doubles it if these come quickly.
  void on_miss(std::uint64_t now);

  /// Halves it after a long calm, since the hard spot that raised it is then behind.
  void on_progress(std::uint64_t now);

 private:
  Tile tiles_;
  std::uint32_t least_;
  std::uint32_t value_;
  /// Each miss moves this further into the future; how far ahead it is says how quickly they come.
  std::uint64_t forgiven_at_ = 0;
  std::uint64_t calm_since_ = 0;
  std::uint64_t calm_needed_ = 1000;
  bool just_lowered_ = false;
};

}  // namespace holm::solver
