#include "recipe/job.hpp"

#include <stdexcept>

#include "base/fail.hpp"
#include "recipe/outputs.hpp"

namespace holm {

void Report::set(Status its_status, std::string its_explanation, std::vector<Metric> its_metrics,
                 std::uint64_t its_hash) {
  ok = its_status == Status::kSolved;
  status = its_status;
  explanation = std::move(its_explanation);
  metrics = std::move(its_metrics);
  hash = its_hash;
}

std::vector<std::string_view> Maker::usual_extensions() const {
  std::vector<std::string_view> first = parts().front().extensions;
  first.resize(std::min<std::size_t>(2, first.size()));
  return first;
}

Control stage_of(const Control& control, std::size_t stage, std::size_t stages) {
  Control part{control.cancel, {}, control.threads};
  if (control.progress) {
    part.progress = [&control, stage, stages](double share) {
      control.report((static_cast<double>(stage) + share) / static_cast<double>(stages));
    };
  }
  return part;
}

std::vector<std::string> check_job(const Job& job, bool may_overwrite_inputs) {
  return at_place(job.label, [&] {
    std::vector<std::string> notes = job.maker->check(outputs_of(job, job.first_seed));
    check_outputs(job, may_overwrite_inputs);
    return notes;
  });
}

Report run_job(const Job& job, std::uint64_t seed, const Control& control) {
  const std::size_t stages = 1 + job.outputs.size();
  Made made = job.maker->make(seed, stage_of(control, 0, stages));
  made.report.seed = seed;
  if (!made.report.ok) {
    return made.report;
  }
  if (const std::optional<std::string> fault =
          job.verify && made.find_fault ? made.find_fault() : std::nullopt) {
    throw std::logic_error(fmt::format("Seed {} gave an invalid result. {}", seed, *fault));
  }
  for (std::size_t stage = 1; const Output& output : outputs_of(job, seed)) {
    if (made.write(output, stage_of(control, stage++, stages)) && !control.cancelled()) {
      std::ranges::copy(job.maker->files_of(output), std::back_inserter(made.report.written));
    }
  }
  return made.report;
}

}  // namespace holm
