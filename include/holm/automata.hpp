#pragma once

// Cellular automata with two states, in one, two and three dimensions.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "holm/bit_grid.hpp"
#include "holm/control.hpp"

namespace holm {

struct CellRule {
  /// 2 or 3, for 8 or 26 neighbours; or 1, for Wolfram's elementary rules.
  int dimensions = 2;
  /// Bit n says whether a dead cell with n live neighbours comes to life, or a live one stays so.
  /// In one dimension, the west neighbour counts 2 and the east one 1.
  std::uint32_t birth = 0b1000;
  std::uint32_t survival = 0b1100;

  bool operator==(const CellRule&) const = default;
};

/// `B3/S23`, the older `23/3`, or `W30`. With `cubes`, counts have commas and ranges, as in
/// `B13,17-19/S13-26`. Throws `Error`, with the family's name for a rule of another family.
CellRule parse_rule(std::string_view text, bool cubes = false);

std::string to_string(const CellRule& rule);

/// What lies outside a grid.
enum class Edges : std::uint8_t { kDead, kLive, kWrap };

/// Takes `steps` steps, with the rules in turn. These share their dimensions; with fewer than
/// three, the grid has one layer. If the work is cancelled, the cells are left at an earlier step.
void evolve(BitGrid& cells, std::span<const CellRule> rules, Edges edges, std::uint64_t steps,
            const Control& control = {});

struct Rectangle {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  bool operator==(const Rectangle&) const = default;

  [[nodiscard]] std::int64_t right() const { return x + width; }
  [[nodiscard]] std::int64_t bottom() const { return y + height; }
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
};

/// Live cells side by side, from (`x`, `y`) eastward.
struct LiveRun {
  std::int64_t y;
  std::int64_t x;
  std::int64_t length;

  auto operator<=>(const LiveRun&) const = default;
};

/// Live cells on a plane without bounds. Time and memory follow the cells, not the space between.
class Plane {
 public:
  /// Cells whose north-west corner is (`x`, `y`), where `x` is a multiple of 64.
  struct Patch {
    std::int64_t x;
    std::int64_t y;
    BitGrid cells;
  };

  Plane() = default;
  explicit Plane(std::span<const LiveRun> runs);
  /// With its north-west cell at (64 `word`, `y`).
  explicit Plane(BitGrid cells, std::int64_t word = 0, std::int64_t y = 0);

  /// As `evolve`, for rules of two dimensions under which empty space stays empty.
  void evolve(std::span<const CellRule> rules, std::uint64_t steps, const Control& control = {});

  [[nodiscard]] std::uint64_t population() const;
  /// The least that holds all live cells.
  [[nodiscard]] Rectangle bounds() const;
  /// In reading order, and each as long as it can be.
  void for_each_run(const std::function<void(const LiveRun&)>& visit) const;
  /// Covers the live cells and their places.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] BitGrid window(const Rectangle& area) const;

 private:
  std::vector<Patch> patches_;
};

}  // namespace holm
