#pragma once

#include "recipe/job.hpp"

namespace holm {

/// A maker from functions, for steps that keep no generator.
std::shared_ptr<const Maker> operation(std::vector<ResultPart> parts, std::vector<LayerName> layers,
                                       std::function<Made(std::uint64_t seed)> make);

/// The text of a parameter that must be set. Throws `Error` if it is not.
std::string_view needed(std::string_view text, std::string_view key);

}  // namespace holm
