#pragma once

#include <set>

#include "recipe/job.hpp"
#include "recipe/sources.hpp"

namespace holm {

enum class Inputs : std::uint8_t { kNone, kOne, kOneOrMore, kOneOrNone, kTwo };

/// What a verb or a step is called and takes.
struct Signature {
  std::string_view name;
  std::string_view summary;
  std::string_view input_name;
  std::string_view input_help;
  Inputs inputs;
  std::string_view output_help;
  Params params;
};

/// What a step is given besides its parameters.
struct Call {
  std::vector<std::string> inputs;
  /// The names of the parameters that the user set.
  std::set<std::string_view> given;
  /// For preparing; 0 is one for each core.
  int threads = 0;
};

/// A generator or an operation. Its parameters are bound to fields that `prepare` owns.
struct Step : Signature {
  using Prepare = std::function<std::shared_ptr<const Maker>(const Call&, const Sources&)>;

  Step(Signature signature, Prepare its_prepare)
      : Signature(std::move(signature)), prepare(std::move(its_prepare)) {}

  Prepare prepare;
};

// Each call gives new fields.

/// The generators, which are also verbs.
std::vector<Step> generator_steps();
std::vector<Step> tile_steps();
std::vector<Step> land_steps();
std::vector<Step> forest_steps();

/// The operations, which are only for recipes.
std::vector<Step> operation_steps();
std::vector<Step> layer_steps();
std::vector<Step> world_steps();

/// The groups in one list, less the parameters that do not apply.
Params joined(std::initializer_list<Params> groups, std::span<const std::string_view> without = {});

/// Binds the first argument of a function to some fields, and keeps them alive.
template <typename Fields, typename Make>
auto with(std::shared_ptr<Fields> fields, Make make) {
  return [fields = std::move(fields), make](const auto&... rest) { return make(*fields, rest...); };
}

}  // namespace holm
