#pragma once

#include <span>
#include <string>

#include "verbs.hpp"

namespace holm::cli {

/// What `holm --help` prints.
std::string general_help(std::span<const Verb> verbs);

/// What `holm VERB --help` prints. The parameters must still have their defaults.
std::string verb_help(const Verb& verb);

/// The same for every verb, as Markdown: docs/options.md.
std::string reference_page(std::span<const Verb> verbs);

}  // namespace holm::cli
