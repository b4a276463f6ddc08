#pragma once

// Recipes of several steps, and saved players. As `io.hpp`, this header needs holm::io.

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "holm/layer.hpp"
#include "holm/player.hpp"

namespace holm {

class Pipeline;

/// What a recipe made of one seed.
struct World {
  Status status = Status::kRunning;
  std::string explanation;
  /// Named `STEP.METRIC`, or `difficulty`.
  std::vector<Metric> metrics;
  std::uint64_t hash = 0;
  /// These two need the status `kSolved`. The first takes `STEP.LAYER`, and the second `FILE`,
  /// `STEP=FILE` or `STEP.PART=FILE`.
  std::function<Layer(const std::string&)> layer;
  std::function<void(const std::string&)> save;
};

/// It can be used from any number of threads at once.
class Recipe {
 public:
  /// Reads the file and all that it names. Each setting is `STEP.KEY=VALUE`. Throws `Error`.
  explicit Recipe(const std::filesystem::path& path, std::span<const std::string> settings = {});

  /// With `targets`, the nearest result that a search finds, in place of the recipe's own aim.
  [[nodiscard]] World make(std::uint64_t seed, std::span<const Metric> targets = {},
                           const Control& control = {}) const;

 private:
  std::shared_ptr<const Pipeline> pipeline_;
};

/// A `.json`.
Player load_player(const std::filesystem::path& path);
void save(const Player& player, const std::filesystem::path& path);

}  // namespace holm
