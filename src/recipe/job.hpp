#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "formats/writers.hpp"
#include "holm/layer.hpp"
#include "holm/tiles.hpp"

namespace holm {

/// What came of one seed of a job.
struct Report {
  /// A cell of a conflict, and the tiles that it could hold.
  struct Place {
    std::vector<int> cell;
    std::vector<std::string> tiles;
  };

  /// Why a try was not kept.
  struct Rejection {
    std::string explanation;
    std::string cause;
  };

  std::uint64_t seed = 0;
  bool ok = false;
  Status status = Status::kRunning;
  std::string explanation;
  /// The kind of failure, which is the same for many seeds.
  std::string cause;
  std::vector<Rejection> rejections;
  /// After a search, the flags that make the same result without one.
  std::string found;
  /// The cell, and then any neighbour.
  std::vector<Place> conflict;
  std::vector<Metric> metrics;
  /// Generation alone.
  double milliseconds = 0;
  std::uint64_t hash = 0;
  std::vector<Path> written;
  /// For the user, about a result that was made.
  std::vector<std::string> remarks;

  void set(Status its_status, std::string its_explanation, std::vector<Metric> its_metrics,
           std::uint64_t its_hash);
};

struct Output {
  std::string_view part;
  Path path;
};

class Designer;
class Maker;
struct BakedForest;

/// A generator's result, until its files are written.
struct Made {
  Report report;
  /// The first fault that independent code finds in it. Optional.
  std::function<std::optional<std::string>()> find_fault;
  /// False if this result has no such part.
  std::function<bool(const Output&, const Control&)> write;
  /// Takes a name from `Maker::layers`.
  std::function<Layer(std::string_view)> layer;
  /// Samples of the result, which mostly agree in results that look alike. Optional.
  std::function<std::string()> print;
  /// Its tile maps, by step.
  std::vector<std::pair<std::string, std::shared_ptr<const TileMap>>> maps;
  /// Of a pipeline: a step's maker and its result, whose report has the step's own seed.
  std::function<std::pair<const Maker*, const Made*>(std::string_view)> step;
};

struct LayerName {
  std::string name;
  LayerType type;
};

/// A generator with its inputs and parameters.
class Maker {
 public:
  Maker() = default;
  Maker(const Maker&) = delete;
  Maker(Maker&&) = delete;
  Maker& operator=(const Maker&) = delete;
  Maker& operator=(Maker&&) = delete;
  virtual ~Maker() = default;

  /// A file with no `PART=` is the first part that has its extension.
  [[nodiscard]] virtual std::vector<ResultPart> parts() const = 0;
  /// What is written when no file is named.
  [[nodiscard]] virtual std::vector<std::string_view> usual_extensions() const;
  /// What later steps may take from a result.
  [[nodiscard]] virtual std::vector<LayerName> layers() const { return {}; }
  /// Throws `Error` for what would stop it. Returns what the user should know all the same.
  [[nodiscard]] virtual std::vector<std::string> check(std::span<const Output> /*outputs*/) const {
    return {};
  }
  /// All that writing an output makes.
  [[nodiscard]] virtual std::vector<Path> files_of(const Output& output) const {
    return {output.path};
  }
  /// How many results may be made at once within the memory limit.
  [[nodiscard]] virtual std::uint64_t most_at_once() const { return UINT32_MAX; }
  [[nodiscard]] virtual Made make(std::uint64_t seed, const Control& control) const = 0;

  // What the workbench shows of the work. Most makers have only some of it.

  [[nodiscard]] virtual std::vector<Image> film(std::uint64_t /*seed*/,
                                                const Control& /*control*/) const {
    return {};
  }
  /// Makes the result again, and lends each solver, before its first choice, and any cells from
  /// which one must be able to walk.
  virtual void replay(
      std::uint64_t /*seed*/,
      const std::function<void(Solver&, std::span<const Cell>)>& /*observer*/) const {}
  [[nodiscard]] virtual const TileModel* tile_model() const { return nullptr; }
  [[nodiscard]] virtual const Designer* designer() const { return nullptr; }
  /// With no seed and no plants.
  [[nodiscard]] virtual const BakedForest* forest() const { return nullptr; }
};

/// The results and files to make with a generator. Every generating verb runs a list of these.
struct Job {
  /// For messages; empty when the job is the only one.
  std::string label;
  std::shared_ptr<const Maker> maker;
  std::uint64_t first_seed = 0;
  std::uint64_t count = 1;
  /// As users write them: `FILE` or `PART=FILE`, where `{seed}` stands for the seed.
  std::vector<std::string> outputs;
  /// The files and folders that it came from.
  std::vector<Path> inputs;
  bool verify = false;
};

/// Throws `Error` for whatever would stop the job and can be known before any work.
/// Returns what the user should know all the same.
std::vector<std::string> check_job(const Job& job, bool may_overwrite_inputs);

/// Generates one result and writes its files.
Report run_job(const Job& job, std::uint64_t seed, const Control& control);

/// The part of `control` for one of several equal stages of the work. It must outlive the result.
Control stage_of(const Control& control, std::size_t stage, std::size_t stages);

/// Runs `work`, and notes in the report how long it took.
template <typename Work>
auto timed(Report& report, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  report.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace holm
