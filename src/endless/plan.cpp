#include "endless/plan.hpp"

#include "base/fail.hpp"
#include "endless/blocks.hpp"
#include "holm/constraints.hpp"

namespace holm::endless {
namespace {

Layout layout_of(const TileModel& model, MapParams params) {
  if (params.periodic || !params.wrap.empty()) {
    fail("{} cannot go with --endless: a map that wraps repeats itself. Leave one out.",
         params.periodic ? "--periodic" : "--wrap");
  }
  if (model.legend->tiling) {
    fail("Only squares and cubes can go on without end. Leave out --endless, or --grid.");
  }
  if (model.ground) {
    fail("--ground cannot go with --endless: a map without end has no bottom row. Leave one out.");
  }
  params.wrap = model.cube() ? "xz" : "xy";
  return {model, params};
}

}  // namespace

Plan::Plan(TileModel its_model, const MapParams& params)
    : model(std::move(its_model)),
      rules(model.rules),
      solver(params.solver),
      layout(layout_of(model, params)) {
  const Size size = layout.grid().size();
  window = {0, 0, size.width, model.cube() ? size.depth : size.height};
  layers = model.cube() ? size.height : 1;
  // A window may be far smaller than the blocks that it needs.
  constexpr int kLargestBlock = pitch_at(kLargestScale) + 1;
  check_problem({model.cube() ? Grid::cube({kLargestBlock, layers, kLargestBlock})
                              : Grid::square(kLargestBlock, kLargestBlock),
                 rules},
                solver);
}

Problem Plan::problem(const Grid& grid) const {
  constexpr std::size_t kUp = 2;
  constexpr std::size_t kDown = 3;
  Problem problem{grid, rules, {}, model.left_out};
  if (model.cube() && !model.borders.empty()) {
    std::vector<Pin> pins = border_pins(grid, std::span(model.borders).first(kDown + 1));
    problem.pins.push_back(std::move(pins[kUp]));
    problem.pins.push_back(std::move(pins[kDown]));
  }
  return problem;
}

bool Plan::solve(const Plot& inner, Slab& around, std::uint64_t budget, std::uint64_t seed,
                 SolverStats& stats) const {
  solver::Work work{stats, {}};
  Slab slab = around.part(inner.grown(1));
  const bool solved = slab.solve(inner, problem(slab.grid(model.cube())),
                                 {solver.order, budget, solver.memory}, seed, work);
  stats = work.stats;
  around.paste(slab);
  return solved;
}

}  // namespace holm::endless
