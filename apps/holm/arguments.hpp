#pragma once

#include <span>
#include <string>

#include "verbs.hpp"

namespace holm::cli {

/// Sets the verb's parameters from the arguments after its name, and returns the common ones.
/// Throws `Error` for an unknown flag or a bad value.
Common parse_arguments(const Verb& verb, std::span<const std::string> arguments);

}  // namespace holm::cli
