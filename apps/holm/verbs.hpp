#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "recipe/demands.hpp"
#include "recipe/step.hpp"

namespace holm::cli {

/// What every verb takes.
struct Common : Call {
  /// As it was called.
  std::string program;
  std::vector<std::string> outputs;
  /// Drawn at random unless the user gives one.
  std::uint64_t seed = 0;
  std::optional<int> count;
  bool json = false;
  bool verify = false;
  bool overwrite_input = false;
};

Params describe(Common& common);

struct Verb : Signature {
  Verb(Signature signature, std::function<bool(const Common&)> its_run)
      : Signature(std::move(signature)), run(std::move(its_run)) {}
  /// False if some result could not be made.
  std::function<bool(const Common&)> run;
};

std::vector<Verb> all_verbs();

Verb check_verb();
Verb run_verb();
Verb survey_verb();
Verb merge_verb();
Verb query_verb();
Verb player_verb();
Verb workbench_verb();

/// Those of the demands that every generating verb takes.
Params describe_flags(DemandParams& params);

}  // namespace holm::cli
