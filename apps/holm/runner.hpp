#pragma once

#include <vector>

#include "recipe/pipeline.hpp"
#include "verbs.hpp"

namespace holm::cli {

/// Checks all the jobs, runs each of their seeds, and prints the results in order.
/// True if every seed had a result.
bool run_jobs(std::vector<Job> jobs, const Common& common);

/// With neither `-o` nor `--json`, files are named after `input`.
bool run_pipeline(const std::shared_ptr<const Pipeline>& pipeline, const Path& input,
                  const Common& common, const Path& also_read = {});

}  // namespace holm::cli
