#include "solver/rim.hpp"

#include "solver/search.hpp"

namespace holm::solver {

std::optional<std::vector<Tile>> solve_within_rim(const Problem& problem, const Rim& rim,
                                                  const SolverParams& params, std::uint64_t seed,
                                                  Work& work) {
  Search search(problem, params, seed, {}, rim);
  const Status status = search.advance(UINT64_MAX, {});
  add(work.stats, search.stats());
  if (status != Status::kSolved) {
    return std::nullopt;
  }
  work.habits = search.habits();
  std::vector<Tile> tiles(problem.grid.cells());
  search.kernel().read_tiles(search.wave(), tiles);
  return tiles;
}

void add(SolverStats& sum, const SolverStats& more) {
  sum.choices += more.choices;
  sum.revisions += more.revisions;
  sum.backtracks += more.backtracks;
  sum.repairs += more.repairs;
  sum.rewinds += more.rewinds;
  sum.restarts += more.restarts;
}

}  // namespace holm::solver
