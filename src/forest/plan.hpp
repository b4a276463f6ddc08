#pragma once

// A recipe compiled to numbers. Placement works in whole millimetres, which floats hold exactly
// within a window, so that it does not matter where a window starts.

#include <array>
#include <optional>

#include "holm/forest.hpp"

namespace holm::forest {

using Millimetres = std::int64_t;

/// From the first up to the end.
struct Box {
  Millimetres left;
  Millimetres top;
  Millimetres right;
  Millimetres bottom;

  [[nodiscard]] Box widened(Millimetres by) const {
    return {left - by, top - by, right + by, bottom + by};
  }
  [[nodiscard]] bool contains(Millimetres x, Millimetres z) const {
    return x >= left && x < right && z >= top && z < bottom;
  }
  [[nodiscard]] bool contains(const Box& other) const {
    return contains(other.left, other.top) && contains(other.right - 1, other.bottom - 1);
  }
};

struct Sizes {
  float trunk;
  float crown;
  float base;
  float height;
};

/// A variant.
struct Form {
  Sizes least;
  Sizes most;
  /// Slope, altitude and moisture.
  std::array<std::array<float, 2>, 3> limits;
  const BitGrid* mask = nullptr;
  const BitGrid* avoid = nullptr;
  bool limited = false;

  /// In whole millimetres, at a share of the way from the least to the most.
  [[nodiscard]] Sizes at(float share) const {
    const auto between = [share](float low, float high) {
      return low + static_cast<float>(static_cast<std::int32_t>((high - low) * share));
    };
    return {between(least.trunk, most.trunk), between(least.crown, most.crown),
            between(least.base, most.base), between(least.height, most.height)};
  }
};

/// One of the variants of a stand.
struct Option {
  std::uint32_t variant;
  /// Of the plants, as asked; and of the tries, which makes up for those that fail more often.
  double share;
  double weight;
  double clumping;
  double clump_size;
  std::uint64_t clump_key;
  /// Walker's alias method: this entry is kept by this chance in 65536, and else it is the other.
  std::uint32_t kept = 65536;
  std::uint32_t other = 0;
};

/// One layer of one area.
struct Planting {
  std::vector<Option> options;
  double count = 0;
  /// The distance that two of its plants keep for evenness.
  float gap = 0;
  /// The widest crown.
  float widest = 0;
  /// The rounds of tries that give its count, with a share of the last.
  float rounds = 0;
  bool limited = false;
  std::string stand;
  std::string origin;

  void set_aliases();
};

struct Plan {
  ForestRecipe recipe;
  Millimetres chunk = 0;
  ChunkRange bounds;
  /// The share of a crown that others must keep out of.
  float solid = 1;
  std::vector<Form> forms;
  /// By layer, and then by area.
  std::vector<std::vector<Planting>> plantings;
  /// The sum of the areas' weights up to each, as a share of all.
  std::vector<double> area_ends;
  /// By area, and then by ground kind.
  std::vector<std::vector<float>> ground_shares;
  std::vector<Rgba> ground_colours;
  std::vector<std::string> notes;

  [[nodiscard]] Box box_of(const ChunkRange& range) const {
    return {range.first.x * chunk, range.first.z * chunk, (range.last.x + Millimetres{1}) * chunk,
            (range.last.z + Millimetres{1}) * chunk};
  }
};

/// Fills in all of the plan but its recipe, which it completes, and the plantings' rounds.
void compile(Plan& plan);

/// Finds the rounds and weights that give each planting its count and shares, by trial.
void calibrate(Plan& plan, const Control& control);

}  // namespace holm::forest
