#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/files.hpp"
#include "holm/io.hpp"
#include "holm/tiles.hpp"

namespace holm {

/// Stops a solve early, to draw what is still possible.
struct Sketch {
  std::uint64_t choices = 0;
  bool black_background = false;
};

/// A model, and the maps and files to make from it. Every verb runs a list of these.
struct Job {
  /// For messages; empty when the job is the only one.
  std::string label;
  std::shared_ptr<const TileGenerator> generator;
  MapParams map;
  PictureParams picture;
  std::optional<Sketch> sketch;
  std::uint64_t first_seed = 0;
  std::uint64_t count = 1;
  /// As users write them: `FILE` or `PART=FILE`, where `{seed}` stands for the seed.
  std::vector<std::string> outputs;
  /// The files that the model came from.
  std::vector<Path> inputs;
  bool verify = false;
};

/// What came of one seed of a job.
struct Report {
  std::uint64_t seed = 0;
  /// A finished map, or the sketch that was asked for.
  bool ok = false;
  /// Without the map's cells.
  TileResult result;
  /// Generation alone.
  double milliseconds = 0;
  std::uint64_t hash = 0;
  std::vector<Path> written;
};

/// Throws `Error` for whatever would stop the job and can be known before any work.
/// Returns what the user should know all the same.
std::vector<std::string> check_job(const Job& job, bool may_overwrite_inputs);

/// Generates one result and writes its files.
Report run_job(const Job& job, std::uint64_t seed, const Control& control);

}  // namespace holm
