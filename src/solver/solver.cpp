#include "holm/solver.hpp"

#include <array>

#include "base/fail.hpp"
#include "solver/search.hpp"

namespace holm {
namespace {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20U;

void check_cell(const Grid& grid, Cell cell) {
  if (cell >= grid.cells()) {
    fail("There is no cell {}: the grid has {}.", cell, grid.cells());
  }
}

void check_tile(const solver::Tables& tables, Tile tile) {
  if (tile >= tables.tiles) {
    fail("There is no tile {}: the rules have {}.", tile, tables.tiles);
  }
}

}  // namespace

Params describe(SolverParams& params) {
  static constexpr std::array<std::string_view, 3> kOrders{"fewest", "entropy", "rows"};
  return {
      {"order", Choice(&params.order, kOrders),
       "Which cell is decided next: the one with the fewest candidates, the one of least entropy, "
       "or the next in its row."},
      {"budget", &params.budget,
       "Give up after this much work. 0 allows 30 million and 200 for each cell, or less with "
       "thousands of tiles.",
       "revisions"},
      {"memory", &params.memory,
       "Refuse a solve that would need more than this, not counting its rules.", "MB", 1, 1 << 20},
  };
}

std::uint64_t estimate_memory(const Problem& problem) {
  // The domains, and as much again for a saved start or for the trail of a far-reaching choice.
  const std::uint64_t domain = problem.rules.tables().words * sizeof(solver::Word);
  return problem.grid.cells() * (2 * domain + sizeof(solver::CellState) + 2 * sizeof(Tile));
}

void check_problem(const Problem& problem, const SolverParams& params) {
  check_params(params);
  const solver::Tables& tables = problem.rules.tables();
  if (tables.directions != problem.grid.directions()) {
    fail("The rules have {} relations, but the grid has {} joints.", tables.directions / 2,
         problem.grid.joints().size());
  }
  for (const Pin& pin : problem.pins) {
    for (const Cell cell : pin.cells) {
      check_cell(problem.grid, cell);
    }
    for (const Tile tile : pin.tiles) {
      check_tile(tables, tile);
    }
  }
  for (const Tile tile : problem.reserved) {
    check_tile(tables, tile);
  }
  const std::uint64_t needed = estimate_memory(problem) / kMegabyte;
  if (needed > static_cast<std::uint64_t>(params.memory)) {
    fail(
        "{} cells of {} tiles need about {} MB, and the limit is {}. Ask for a smaller size, or "
        "raise --memory.",
        problem.grid.cells(), tables.tiles, needed, params.memory);
  }
}

CompiledRules::CompiledRules(const Rules& rules)
    : tables_(std::make_shared<const solver::Tables>(rules)) {}

Solver::Solver(const Problem& problem, const SolverParams& params, std::uint64_t seed,
               Constraints constraints) {
  check_problem(problem, params);
  search_ = std::make_unique<solver::Search>(problem, params, seed, std::move(constraints));
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Status Solver::run(const Control& control) { return search_->advance(UINT64_MAX, control); }

Status Solver::step(std::uint64_t choices) { return search_->advance(choices, {}); }

void Solver::watch(std::function<void(const Event&)> observer) {
  search_->watch(std::move(observer));
}

bool Solver::choose(Cell cell, Tile tile) {
  check_cell(grid(), cell);
  check_tile(*search_->wave().tables, tile);
  std::vector<solver::Word> tiles(search_->wave().words);
  solver::add_tile(tiles, tile);
  return search_->limit(cell, tiles);
}

bool Solver::ban(Cell cell, Tile tile) {
  check_cell(grid(), cell);
  check_tile(*search_->wave().tables, tile);
  std::vector<solver::Word> tiles = search_->wave().tables->all;
  solver::remove_tile(tiles, tile);
  return search_->limit(cell, tiles);
}

Status Solver::status() const { return search_->status(); }

const Grid& Solver::grid() const { return search_->grid(); }

SolverStats Solver::stats() const { return search_->stats(); }

std::vector<Tile> Solver::candidates(Cell cell) const {
  check_cell(grid(), cell);
  return solver::tiles_of(search_->wave().domain(cell));
}

std::vector<Tile> Solver::tiles() const {
  if (status() != Status::kSolved) {
    fail("The solver has no tiles to give: its status is {}.", to_string(status()));
  }
  std::vector<Tile> tiles(grid().cells());
  search_->kernel().read_tiles(search_->wave(), tiles);
  return tiles;
}

std::optional<Conflict> Solver::conflict() const {
  const solver::Wave& wave = search_->wave();
  if (wave.conflict_cell == kNoCell) {
    return std::nullopt;
  }
  const solver::ConstDomain domains = wave.conflict_domains;
  Conflict conflict{
      wave.conflict_cell, solver::tiles_of(domains.first(wave.words)), wave.conflict_neighbour, {}};
  if (conflict.neighbour != kNoCell) {
    conflict.neighbour_tiles = solver::tiles_of(domains.last(wave.words));
  }
  return conflict;
}

}  // namespace holm
