#pragma once

#include <string>

#include "recipe/job.hpp"

namespace holm::cli {

/// The line that `--json` prints.
std::string json_line(const Job& job, const Report& report);

/// What was written, or why there is no result. Empty if there is nothing to say.
std::string message_line(const Job& job, const Report& report);

}  // namespace holm::cli
