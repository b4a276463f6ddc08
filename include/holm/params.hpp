#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "holm/size.hpp"

namespace holm {

/// An enumeration whose values, counted from 0, have these names.
struct Choice {
  template <typename Enum>
  Choice(Enum* field, std::span<const std::string_view> value_names)
      : value(reinterpret_cast<unsigned char*>(field)), names(value_names) {
    static_assert(sizeof(Enum) == 1);
  }

  unsigned char* value;
  std::span<const std::string_view> names;
};

/// One parameter, bound to the field that holds it. Every parameter struct has a `describe`
/// function that lists these; flags, help, validation and the reference page derive from them.
/// The default is the field's initial value.
struct Param {
  std::string_view name;
  std::variant<bool*, int*, double*, std::optional<int>*, std::optional<double>*,
               std::vector<double>*, std::uint64_t*, std::string*, std::vector<std::string>*, Size*,
               Choice>
      field;
  std::string_view help;
  std::string_view unit{};
  /// The range of a number. An optional one's help says what happens without it.
  double least = 0;
  double most = 0;
};

using Params = std::vector<Param>;

/// Sets the field from what a user typed, or adds that to a list of texts. Throws `Error` with what
/// is allowed.
void assign(const Param& param, std::string_view text);

/// The field's value, as a user would type it.
std::string value_of(const Param& param);

/// What may be typed, in a few characters: `1..8`, `WxH`, `fewest|entropy|rows`.
std::string form_of(const Param& param);

/// Throws `Error`, naming the parameter, if a field is out of its range.
void validate(const Params& params);

/// Throws `Error` unless the numbers are none, one, or a least and a most.
void check_range(std::span<const double> range);

/// As `validate`, for any struct that has a `describe`.
template <typename Struct>
void check_params(Struct params) {
  validate(describe(params));
}

}  // namespace holm
