#include "report_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace holm::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Counts stay whole, and other numbers keep four decimals.
Json number(double value) {
  return value == std::floor(value) ? Json(std::llround(value))
                                    : Json(std::round(value * 1e4) / 1e4);
}

Json json_of(const Report::Place& place) { return {{"cell", place.cell}, {"tiles", place.tiles}}; }

}  // namespace

std::string json_line(const Job& job, const Report& report) {
  Json line{{"seed", report.seed}, {"ok", report.ok}, {"ms", number(report.milliseconds)}};
  if (report.ok) {
    line["hash"] = fmt::format("{:016x}", report.hash);
  } else {
    line["reason"] = to_string(report.status);
    line["message"] = report.explanation;
  }
  if (!report.conflict.empty()) {
    line["conflict"] = json_of(report.conflict.front());
  }
  if (report.conflict.size() > 1) {
    line["conflict"]["neighbour"] = json_of(report.conflict.back());
  }
  for (const Metric& metric : report.metrics) {
    line["metrics"][metric.name] = number(metric.value);
  }
  for (const Report::Rejection& rejection : report.rejections) {
    line["rejected"].push_back(rejection.explanation);
  }
  if (!report.found.empty()) {
    line["found"] = report.found;
  }
  if (!job.label.empty()) {
    line["entry"] = job.label;
  }
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string message_line(const Job& job, const Report& report) {
  if (!report.ok) {
    return fmt::format("{}{}seed {}: {}. {}", job.label, job.label.empty() ? "" : ", ", report.seed,
                       to_string(report.status), report.explanation);
  }
  std::vector<std::string> names;
  names.reserve(report.written.size());
  for (const Path& path : report.written) {
    names.push_back(path.string());
  }
  if (constexpr std::size_t kMostNames = 12; names.size() > kMostNames) {
    names[kMostNames - 1] = fmt::format("and {} more", names.size() - kMostNames + 1);
    names.resize(kMostNames);
  }
  return names.empty() ? ""
                       : fmt::format("Wrote {} (seed {}, {:.2f} ms)", fmt::join(names, ", "),
                                     report.seed, report.milliseconds);
}

}  // namespace holm::cli
