#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "holm/params.hpp"
#include "recipe/job.hpp"

namespace holm::cli {

/// What every verb takes.
struct Common {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  /// Drawn at random unless the user gives one.
  std::uint64_t seed = 0;
  std::optional<int> count;
  int threads = 0;
  bool json = false;
  bool verify = false;
  bool overwrite_input = false;
  /// The names of the flags that were typed.
  std::set<std::string_view> given;
};

Params describe(Common& common);

enum class Inputs : std::uint8_t { kNone, kOne, kOneOrMore, kOneOrNone, kTwo };

struct Verb {
  std::string_view name;
  std::string_view summary;
  std::string_view input_name;
  std::string_view input_help;
  Inputs inputs;
  std::string_view output_help;
  /// Bound to fields that `make_jobs` owns.
  Params params;
  std::function<std::vector<Job>(const Common&)> make_jobs;
};

std::vector<Verb> all_verbs();

}  // namespace holm::cli
