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

Json cell_json(const Job& job, Cell cell, std::span<const Tile> tiles) {
  const TileModel& model = job.generator->model();
  const auto [x, y, z] = job.generator->problem(job.map).grid.position(cell);
  Json names = Json::array();
  for (const Tile tile : tiles) {
    names.push_back(model.tile_name(tile));
  }
  return {{"cell", model.cube() ? Json{x, y, z} : Json{x, y}}, {"tiles", names}};
}

}  // namespace

std::string json_line(const Job& job, const Report& report) {
  const TileResult& result = report.result;
  Json line{{"seed", report.seed}, {"ok", report.ok}, {"ms", number(report.milliseconds)}};
  if (report.ok) {
    line["hash"] = fmt::format("{:016x}", report.hash);
  } else {
    line["reason"] = to_string(result.status);
    line["message"] = result.explanation;
  }
  if (const std::optional<Conflict>& conflict = result.conflict) {
    line["conflict"] = cell_json(job, conflict->cell, conflict->tiles);
    if (conflict->neighbour != kNoCell) {
      line["conflict"]["neighbour"] =
          cell_json(job, conflict->neighbour, conflict->neighbour_tiles);
    }
  }
  for (const Metric& metric : result.metrics) {
    line["metrics"][std::string(metric.name)] = number(metric.value);
  }
  if (!job.label.empty()) {
    line["entry"] = job.label;
  }
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string message_line(const Job& job, const Report& report) {
  if (!report.ok) {
    return fmt::format("{}{}seed {}: {}. {}", job.label, job.label.empty() ? "" : ", ", report.seed,
                       to_string(report.result.status), report.result.explanation);
  }
  std::vector<std::string> names;
  names.reserve(report.written.size());
  for (const Path& path : report.written) {
    names.push_back(path.string());
  }
  return names.empty() ? ""
                       : fmt::format("Wrote {} (seed {}, {:.2f} ms)", fmt::join(names, ", "),
                                     report.seed, report.milliseconds);
}

}  // namespace holm::cli
