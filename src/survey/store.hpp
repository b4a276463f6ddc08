#pragma once

#include <map>

#include "formats/database.hpp"
#include "recipe/shard.hpp"

namespace holm {

/// The seeds from `first` to `last`, of which a shard has every Nth.
struct Seeds {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  Shard shard{};

  /// A condition on the column `seed`.
  [[nodiscard]] std::string where() const;
};

/// What a survey keeps of one seed.
struct SurveyRun {
  std::int64_t seed = 0;
  bool ok = false;
  double milliseconds = 0;
  /// Those of a valid result, or else the next three.
  std::string hash{};
  std::string reason{};
  std::string cause{};
  std::string message{};
  std::vector<std::pair<std::string, double>> metrics{};
  /// As in `Made`.
  std::string print{};
  /// A letter for each of the survey's tiles: 1 if the result has it.
  std::string tiles{};
  /// How often each cause rejected a try.
  std::map<std::string, std::int64_t> rejections{};
};

/// What makes the runs of two files comparable.
struct SurveyIdentity {
  std::string recipe;
  /// Of the recipe and the files that it reads.
  std::string hash;
  std::string release;
};

/// A tile of one of the recipe's steps.
using SurveyTile = std::pair<std::string, std::string>;

/// A survey's database. Each call is one transaction, so a kill leaves every run whole or absent.
/// Errors name the file.
class SurveyStore {
 public:
  /// Opens the file, or makes it. Without a path, it is in memory. Throws `Error` if it holds
  /// anything but this survey.
  SurveyStore(const Path& path, const SurveyIdentity& identity);
  /// Opens a survey that is there.
  explicit SurveyStore(const Path& path);

  [[nodiscard]] SurveyIdentity identity();

  /// Leaves out the seeds that it has. `tiles` may be empty until a run is valid.
  void add(std::span<const SurveyRun> runs, std::span<const SurveyTile> tiles);

  /// In order.
  [[nodiscard]] std::vector<std::int64_t> seeds(const Seeds& range);
  [[nodiscard]] std::vector<SurveyRun> runs(const Seeds& range);
  [[nodiscard]] std::vector<SurveyTile> tiles();
  [[nodiscard]] std::int64_t failures(const Seeds& range);

 private:
  Path path_;
  Database database_;
};

}  // namespace holm
