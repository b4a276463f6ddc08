#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "recipe/job.hpp"

namespace holm {

/// The file that an output of a job names for a seed.
Path output_path(std::string_view output, std::uint64_t seed);

bool is_animation(const Path& path);

/// Throws `Error` if a job's outputs cannot all be written, or would replace each other or an
/// input.
void check_outputs(const Job& job, bool may_overwrite_inputs);

}  // namespace holm
