#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "recipe/job.hpp"

namespace holm {

/// Reads the reference solver's `samples.xml` and all that it names, as a job for each entry.
/// Files go to `folder`, if there is one. Entries that state no seed start from `seed`.
std::vector<Job> read_sample_list(const Path& path, const std::optional<Path>& folder,
                                  std::uint64_t seed);

}  // namespace holm
