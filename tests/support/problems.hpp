#pragma once

// Small rule sets and helpers that several tests share.

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "holm/error.hpp"
#include "holm/io.hpp"
#include "holm/random.hpp"
#include "holm/tiles.hpp"
#include "holm/verify.hpp"

namespace holm::testing {

inline constexpr Wrap kTorus{true, true, true};

inline std::filesystem::path example(const std::string& name) {
  return std::filesystem::path(HOLM_EXAMPLES) / name;
}

inline Rules rules_from(Tile tiles, std::size_t joints,
                        const std::function<bool(Tile, Tile)>& fits) {
  return {std::vector<double>(tiles, 1), std::vector(joints, Relation::from_pairs(tiles, fits))};
}

inline Rules anything_goes(Tile tiles, std::size_t joints = 2) {
  return rules_from(tiles, joints, [](Tile, Tile) { return true; });
}

/// Neighbours must differ.
inline Rules colouring(Tile colours, std::size_t joints = 2) {
  return rules_from(colours, joints, [](Tile a, Tile b) { return a != b; });
}

/// Each pair is allowed on each joint with a chance of `percent`.
inline Rules random_rules(Random& random, Tile tiles, std::size_t joints, std::uint32_t percent) {
  Rules rules;
  for (Tile tile = 0; tile < tiles; ++tile) {
    rules.weights.push_back(1 + random.below(5));
  }
  for (std::size_t joint = 0; joint < joints; ++joint) {
    std::vector<bool> allowed;
    allowed.reserve(std::size_t{tiles} * tiles);
    for (Tile pair = 0; pair < tiles * tiles; ++pair) {
      allowed.push_back(random.below(100) < percent);
    }
    rules.relations.push_back(
        Relation::from_pairs(tiles, [&](Tile a, Tile b) { return allowed[a * tiles + b]; }));
  }
  return rules;
}

/// Wang tiles: each side of each tile has one of `sockets` at random.
inline Rules wang_rules(Random& random, Tile tiles, std::size_t joints, std::uint32_t sockets) {
  Rules rules{std::vector<double>(tiles, 1), {}};
  for (std::size_t joint = 0; joint < joints; ++joint) {
    std::vector<std::uint32_t> front;
    std::vector<std::uint32_t> back;
    for (Tile tile = 0; tile < tiles; ++tile) {
      front.push_back(random.below(sockets));
      back.push_back(random.below(sockets));
    }
    rules.relations.push_back(Relation::from_sockets(front, back));
  }
  return rules;
}

/// Finishes a solve that must succeed, and checks the result.
inline std::vector<Tile> finish(Solver& solver, const Rules& rules) {
  EXPECT_EQ(to_string(solver.run()), "solved");
  std::vector<Tile> tiles = solver.tiles();
  EXPECT_EQ(find_fault(solver.grid(), rules, tiles), std::nullopt);
  return tiles;
}

inline std::vector<Tile> solved(const Grid& grid, const Rules& rules, std::uint64_t seed,
                                const SolverParams& params = {}) {
  Solver solver({grid, CompiledRules(rules)}, params, seed);
  return finish(solver, rules);
}

inline Sample text_sample(const std::vector<std::string>& rows) {
  Sample sample{"rows", rows.front().size(), rows.size(), {}, true};
  for (const std::string& row : rows) {
    sample.values.insert(sample.values.end(), row.begin(), row.end());
  }
  return sample;
}

inline TileModel learn(const Sample& sample, const OverlapParams& params = {}) {
  return learn_patterns({&sample, 1}, params);
}

inline MapParams map_of(Size size, bool periodic = false) {
  MapParams params;
  params.size = size;
  params.periodic = periodic;
  return params;
}

/// Whether `work` throws an `Error` whose message has `part` in it.
template <typename Work>
::testing::AssertionResult fails_with(std::string_view part, const Work& work) {
  try {
    (void)work();
  } catch (const Error& error) {
    const bool found = std::string_view(error.what()).find(part) != std::string_view::npos;
    return ::testing::AssertionResult(found) << "The message is: " << error.what();
  }
  return ::testing::AssertionFailure() << "Nothing was thrown";
}

}  // namespace holm::testing
