#pragma once

#include <atomic>
#include <vector>

#include "verbs.hpp"

namespace holm::cli {

/// Checks all the jobs, runs each of their seeds, and prints the results in order.
/// True if every seed had a result.
bool run_jobs(std::vector<Job> jobs, const Common& common, const std::atomic<bool>& cancel);

}  // namespace holm::cli
