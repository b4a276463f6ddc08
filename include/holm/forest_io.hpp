#pragma once

// The files of forests and scatters. As `io.hpp`, this header needs holm::io.

#include <filesystem>
#include <ostream>
#include <string_view>
#include <vector>

#include "holm/baked_forest.hpp"

namespace holm {

struct LoadedForest {
  ForestRecipe recipe;
  ForestModels models;
  /// All that was read.
  std::vector<std::filesystem::path> files;
};

/// A `.toml` recipe with its maps and meshes; or without a path, Holm's own.
LoadedForest load_forest(const std::filesystem::path& path = {});

struct ForestOutputParams {
  int picture_width = 1280;
  std::vector<double> eye;
  double bearing = 20;
};

Params describe(ForestOutputParams& params);

/// Writes one of the parts that `holm forest` names, or without one what the extension suggests.
void save(const BakedForest& baked, const std::filesystem::path& path, std::string_view part = "",
          const ForestOutputParams& params = {}, const Control& control = {});

/// Runs SQL over a `.db` or a forest recipe, which it cannot change, and prints CSV.
void query(const std::filesystem::path& path, const std::string& sql, std::ostream& out);

/// A `.csv` with the columns `x` and `z` (or `y`), or with two columns and no header.
std::vector<Spot> load_spots(const std::filesystem::path& path);

/// A `.csv`, `.json` or `.png` of what `scatter` gave.
void save(std::span<const Spot> spots, const ScatterParams& params, const ScatterInputs& inputs,
          const std::filesystem::path& path, int picture_width = 1280, const Control& control = {});

}  // namespace holm
