#include "recipe/job.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "base/fail.hpp"
#include "formats/writers.hpp"
#include "holm/verify.hpp"
#include "recipe/outputs.hpp"
#include "render/snapshots.hpp"

namespace holm {
namespace {

void check_animation(const Job& job, const TileMap& blank, const Path& path) {
  constexpr std::size_t kLongestSide = 4096;
  const std::size_t columns = Picture::columns_of(blank);
  const auto tile_pixels = static_cast<std::size_t>(job.picture.tile_pixels.value_or(1));
  const TileSize tile = tile_size_for_width(blank.legend->atlas, tile_pixels);
  if (columns * blank.rows() > kMaxAnimatedCells ||
      std::max(columns * tile.width, blank.rows() * tile.height) > kLongestSide) {
    fail("{}: an animation may have {} cells, and {} pixels a side. Lower --size or --tile-pixels.",
         path.string(), kMaxAnimatedCells, kLongestSide);
  }
}

/// The part of `control` for one of several equal stages of the work.
Control stage_of(const Control& control, std::size_t stage, std::size_t stages) {
  Control part{control.cancel, {}};
  if (control.progress) {
    part.progress = [&control, stage, stages](double share) {
      control.report((static_cast<double>(stage) + share) / static_cast<double>(stages));
    };
  }
  return part;
}

Report generate(const Job& job, std::uint64_t seed, const Control& control) {
  const TileGenerator& generator = *job.generator;
  Report report;
  report.seed = seed;
  const auto start = std::chrono::steady_clock::now();
  if (job.sketch) {
    Solver solver(generator.problem(job.map), job.map.solver, seed);
    solver.step(job.sketch->choices);
    report.result = generator.result(job.map, solver);
    if (solver.status() == Status::kRunning) {
      const Atlas& atlas = generator.model().legend->atlas;
      report.result.map = Snapshots(generator.model(), job.map, {atlas.width, atlas.height},
                                    job.sketch->black_background)
                              .take(solver);
    }
  } else {
    report.result = generator.generate(job.map, seed, control);
  }
  report.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  report.ok = !report.result.map.cells.empty();
  return report;
}

void write_animation(const Job& job, const Report& report, const Path& path,
                     const Control& control) {
  const auto choices = std::ranges::find(report.result.metrics, "choices", &Metric::name);
  const std::vector<TileMap> frames = film_solve(
      *job.generator, job.map, report.seed, static_cast<std::uint64_t>(choices->value),
      static_cast<std::size_t>(job.picture.tile_pixels.value_or(0)), stage_of(control, 0, 2));
  const Control writing = stage_of(control, 1, 2);
  AtomicFile file(path, writing);
  write_gif(frames, job.generator->model().legend->entries.size(), file);
  file.commit();
}

}  // namespace

std::vector<std::string> check_job(const Job& job, bool may_overwrite_inputs) {
  return at_place(job.label, [&] {
    const TileModel& model = job.generator->model();
    check_problem(job.generator->problem(job.map), job.map.solver);
    check_outputs(job, may_overwrite_inputs);
    std::vector<std::string> notes = findings_of(model);
    const TileMap blank = Layout(model, job.map).blank_map();
    for (const std::string& output : job.outputs) {
      const Path path = output_path(output, job.first_seed);
      if (is_animation(path)) {
        check_animation(job, blank, path);
      } else if (extension_of(path) == ".png") {
        const std::size_t width = png_tile_size(blank, job.picture).width;
        if (!job.picture.tile_pixels && width != model.legend->atlas.width) {
          notes.push_back(
              fmt::format("The picture has tiles of {} pixels, to stay viewable. --tile-pixels {} "
                          "gives full size.",
                          width, model.legend->atlas.width));
        }
      }
    }
    return notes;
  });
}

Report run_job(const Job& job, std::uint64_t seed, const Control& control) {
  const std::size_t stages = 1 + job.outputs.size();
  Report report = generate(job, seed, stage_of(control, 0, stages));
  if (!report.ok) {
    return report;
  }
  const TileMap& map = report.result.map;
  const bool finished = report.result.status == Status::kSolved;
  report.hash = hash(map);
  if (job.verify && finished) {
    if (const std::optional<std::string> fault = find_fault(job.generator->model(), map)) {
      throw std::logic_error(fmt::format("Seed {} gave an invalid map. {}", seed, *fault));
    }
  }
  for (std::size_t index = 0; index < job.outputs.size(); ++index) {
    const Path path = output_path(job.outputs[index], seed);
    const Control stage = stage_of(control, index + 1, stages);
    if (!finished && extension_of(path) != ".png") {
      continue;
    }
    if (is_animation(path)) {
      write_animation(job, report, path, stage);
    } else {
      save(map, path, job.picture, stage);
    }
    if (control.cancelled()) {
      break;
    }
    report.written.push_back(path);
  }
  report.result.map.cells = {};
  return report;
}

}  // namespace holm
