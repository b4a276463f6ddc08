#pragma once

#include <cstdint>
#include <vector>

#include "recipe/job.hpp"

namespace holm {

/// The part and the file of each of a job's outputs, for a seed. Throws `Error` for a part or an
/// extension that its result does not have.
std::vector<Output> outputs_of(const Job& job, std::uint64_t seed);

/// Throws `Error` if a job's outputs cannot all be written, or would replace each other or an
/// input.
void check_outputs(const Job& job, bool may_overwrite_inputs);

/// Throws `Error` if `path` is one of the inputs, or would be taken for one the next time.
void check_not_input(const Path& path, std::span<const Path> inputs);

}  // namespace holm
