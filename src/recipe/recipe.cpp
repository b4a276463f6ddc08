#include "holm/recipe.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "recipe/outputs.hpp"
#include "recipe/pipeline.hpp"

namespace holm {

Recipe::Recipe(const std::filesystem::path& path, std::span<const std::string> settings)
    : pipeline_(std::make_shared<const Pipeline>(read_recipe(path, settings))) {
  (void)pipeline_->check({});
}

World Recipe::make(std::uint64_t seed, std::span<const Metric> targets,
                   const Control& control) const {
  Demands demands = pipeline_->demands();
  if (!targets.empty()) {
    demands.targets.clear();
  }
  for (const Metric& target : targets) {
    if (!std::isfinite(target.value)) {
      fail("The target of {} is not a number.", target.name);
    }
    demands.targets.push_back({target.name, target.value, target.value, 1, "A target"});
  }
  const auto made = std::make_shared<const Made>(pipeline_->make(seed, demands, control));
  const auto solved = [made, pipeline = pipeline_] {
    if (!made->report.ok) {
      fail("There is no world: {}", made->report.explanation);
    }
    return made.get();
  };
  const Report& report = made->report;
  return {report.status,
          report.explanation,
          report.metrics,
          report.hash,
          [solved](const std::string& name) { return solved()->layer(name); },
          [solved, seed, pipeline = pipeline_](const std::string& output) {
            const Job job{"", pipeline, seed, 1, {output}, pipeline->files()};
            check_job(job, false);
            solved()->write(outputs_of(job, seed).front(), {});
          }};
}

}  // namespace holm
