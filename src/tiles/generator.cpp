#include <algorithm>
#include <cmath>
#include <numeric>

#include "holm/constraints.hpp"
#include "holm/tiles.hpp"
#include "tiles/explain.hpp"
#include "tiles/layout.hpp"
#include "tiles/parts.hpp"
#include "tiles/solved.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

std::vector<Metric> work_metrics(const TileModel& model, const Grid& grid,
                                 const SolverStats& stats) {
  const auto metric = [](std::string_view name, auto value) {
    return Metric{std::string(name), static_cast<double>(value)};
  };
  return {metric("cells", grid.cells()),          metric("tiles", model.rules.tiles()),
          metric("choices", stats.choices),       metric("revisions", stats.revisions),
          metric("backtracks", stats.backtracks), metric("repairs", stats.repairs),
          metric("rewinds", stats.rewinds),       metric("restarts", stats.restarts)};
}

void add_mix_metrics(const Rules& rules, std::span<const Tile> tiles,
                     std::vector<Metric>& metrics) {
  std::vector<std::uint32_t> counts(rules.tiles());
  for (const Tile tile : tiles) {
    ++counts[tile];
  }
  const double total = std::accumulate(rules.weights.begin(), rules.weights.end(), 0.0);
  double distance = 0;
  double used = 0;
  for (Tile tile = 0; tile < rules.tiles(); ++tile) {
    const double asked = total > 0 ? rules.weights[tile] / total : 1.0 / rules.tiles();
    distance += std::abs(counts[tile] / static_cast<double>(tiles.size()) - asked) / 2;
    used += counts[tile] > 0 ? 1 : 0;
  }
  metrics.push_back({"tiles_used", used});
  metrics.push_back({"weight_distance", distance});
}

std::vector<std::uint32_t> map_cells(const TileModel& model, const Layout& layout,
                                     std::vector<Tile> tiles) {
  if (!model.learnt()) {
    return tiles;
  }
  const Size size = layout.blank_map().size;
  std::vector<std::uint32_t> cells(static_cast<std::size_t>(size.width * size.height * size.depth));
  auto next = cells.begin();
  const std::size_t area = model.pattern_cells();
  layout.for_each_source(
      [&](Cell cell, std::size_t place) { *next++ = model.patterns[tiles[cell] * area + place]; });
  return cells;
}

/// Where cells differ in their numbers of sides, or in whether their lines are shifted.
void pin_by_kind(const TileModel& model, const Surface& surface, Problem& problem) {
  const Tiling& tiling = *model.legend->tiling;
  std::vector<Pin> pins;
  for (const std::vector<Tile>& tiles : model.learnt() ? tiling.by_shift : tiling.by_sides) {
    std::ranges::set_difference(tiles, model.left_out,
                                std::back_inserter(pins.emplace_back().tiles));
  }
  for (Cell cell = 0; cell < problem.grid.cells() && !pins.empty(); ++cell) {
    const int kind = model.learnt() ? static_cast<int>(tiling.stagger.shifts(problem.grid.position(
                                          cell)[tiling.stagger.columns ? 0 : 1]))
                                    : surface.sides_of(cell % surface.cells());
    pins[static_cast<std::size_t>(kind)].cells.push_back(cell);
  }
  std::ranges::copy_if(pins, std::back_inserter(problem.pins), [&](const Pin& pin) {
    return !pin.cells.empty() && pin.tiles.size() + model.left_out.size() < model.rules.tiles();
  });
}

Problem problem_of(const TileModel& model, const CompiledRules& rules, const Layout& layout) {
  Problem problem{layout.grid(), rules, {}, model.left_out};
  problem.pins = border_pins(problem.grid, model.borders);
  if (layout.blank_map().surface) {
    pin_by_kind(model, *layout.blank_map().surface, problem);
  }
  if (model.ground) {
    const Size size = problem.grid.size();
    Pin bottom_row{std::vector<Cell>(static_cast<std::size_t>(size.width)), {model.ground->tile}};
    std::iota(bottom_row.cells.begin(), bottom_row.cells.end(),
              problem.grid.cell_at(0, size.height - 1));
    problem.reserved.push_back(model.ground->tile);
    problem.pins.push_back(std::move(bottom_row));
  }
  return problem;
}

TileResult result_of(const TileModel& model, const Layout& layout, const Solver& solver) {
  layout.check_matches(solver.grid());
  std::vector<Metric> metrics = work_metrics(model, solver.grid(), solver.stats());
  if (solver.status() == Status::kSolved) {
    return solved_result(model, layout, solver.tiles(), std::move(metrics));
  }
  TileResult result{solver.status(), layout.blank_map(), std::move(metrics), {}, {}};
  if (result.status == Status::kImpossible || result.status == Status::kGaveUp) {
    result.conflict = solver.conflict();
    result.explanation = explain(model, solver, result.conflict.value_or(Conflict{}));
  }
  return result;
}

}  // namespace

TileResult solved_result(const TileModel& model, const Layout& layout, std::vector<Tile> tiles,
                         std::vector<Metric> metrics) {
  TileResult result{Status::kSolved, layout.blank_map(), std::move(metrics), {}, {}};
  add_mix_metrics(model.rules, tiles, result.metrics);
  result.map.cells = map_cells(model, layout, std::move(tiles));
  return result;
}

Params describe(MapParams& params) {
  Params all{
      {"size", &params.size,
       "The size of the map; in 3D, H is up. Without it, 48 for samples, 24 for tile sets and "
       "24x4x24 for cubes. One number is a square, 4 high for cubes. A sphere has 20 * W * W "
       "cells, and W is 8 unless given.",
       "cells"},
      {"periodic", &params.periodic, "The map wraps around on every axis."},
      {"wrap", &params.wrap, "The map wraps around on these axes only, as in x or xz."},
  };
  const Params solver = describe(params.solver);
  all.insert(all.end(), solver.begin(), solver.end());
  return all;
}

TileGenerator::TileGenerator(TileModel model) : model_(std::move(model)), rules_(model_.rules) {}

Problem TileGenerator::problem(const MapParams& params) const {
  return problem_of(model_, rules_, Layout(model_, params));
}

TileResult TileGenerator::result(const MapParams& params, const Solver& solver) const {
  return result_of(model_, Layout(model_, params), solver);
}

TileResult TileGenerator::generate(const MapParams& params, std::uint64_t seed,
                                   const Control& control) const {
  const Layout layout(model_, params);
  const Problem whole = problem_of(model_, rules_, layout);
  if (std::optional<PartsSolution> parts = solve_in_parts(whole, params.solver, seed, control)) {
    std::vector<Metric> metrics = work_metrics(model_, whole.grid, parts->stats);
    metrics.push_back({"parts", static_cast<double>(parts->parts)});
    metrics.push_back({"part_retries", static_cast<double>(parts->retries)});
    return solved_result(model_, layout, std::move(parts->tiles), std::move(metrics));
  }
  Solver solver(whole, params.solver, seed);
  solver.run(control);
  return result_of(model_, layout, solver);
}

}  // namespace holm
