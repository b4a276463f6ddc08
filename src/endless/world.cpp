#include "endless/world.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "holm/random.hpp"

namespace holm::endless {
namespace {

/// Four plots that overlap, and together cover this one.
std::array<Plot, 4> quarters_of(const Plot& plot) {
  const int width = plot.width() * 5 / 8;
  const int depth = plot.depth() * 5 / 8;
  return {{{plot.west, plot.north, plot.west + width, plot.north + depth},
           {plot.east - width, plot.south - depth, plot.east, plot.south},
           {plot.east - width, plot.north, plot.east, plot.north + depth},
           {plot.west, plot.south - depth, plot.west + width, plot.south}}};
}

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  blocks += more.blocks;
  fallbacks += more.fallbacks;
  revisions += more.revisions;
  return *this;
}

Tally World::paint_piece(const Plot& piece, Slab& window) const {
  Slab slab(piece, plan().layers);
  Tally tally;
  for (const Block& block : blocks_over(piece, kPasses, scale_, seed_)) {
    const std::shared_ptr<const Solved> result = solved(block);
    slab.paste(result->slab);
    if (const Plot shown = block.plot.within(window.plot());
        piece.contains(shown.west, shown.north)) {
      tally += result->tally;
    }
  }
  window.paste(slab);
  return tally;
}

std::shared_ptr<World::Solved> World::remembered(const Block& block) const {
  constexpr std::int64_t kMostRecentCells = std::int64_t{1} << 21U;
  const std::scoped_lock lock(mutex_);
  if (recent_cells_ > kMostRecentCells) {
    older_ = std::exchange(recent_, {});
    recent_cells_ = 0;
  }
  std::shared_ptr<Solved>& entry = recent_[block.key];
  if (!entry) {
    const auto old = older_.extract(block.key);
    entry = old ? old.mapped() : std::make_shared<Solved>();
    recent_cells_ += std::int64_t{plan().layers} * block.plot.width() * block.plot.depth();
  }
  return entry;
}

// NOLINTBEGIN(misc-no-recursion): a block needs only blocks of earlier passes.
std::shared_ptr<const World::Solved> World::solved(const Block& block) const {
  std::shared_ptr<Solved> entry = remembered(block);
  std::call_once(entry->once, [&] { solve(block, *entry); });
  return entry;
}

void World::solve(const Block& block, Solved& result) const {
  Slab around(block.plot.grown(1), plan().layers);
  backdrop().paint(around, seed_);
  for (const Block& under : blocks_over(around.plot(), block.key.pass, scale_, seed_)) {
    around.paste(solved(under)->slab);
  }
  Random random(block.seed);
  SolverStats stats;
  const auto solve_plot = [&](const Plot& plot) {
    const std::uint64_t cells = plot.grown(1).area() * static_cast<std::uint64_t>(plan().layers);
    const std::uint64_t asked = plan().solver.budget;
    return plan().solve(plot, around, asked != 0 ? asked : backdrop().revisions_a_cell * cells,
                        random.next(), stats);
  };
  const bool whole = solve_plot(block.plot);
  if (!whole) {
    for (const Plot& quarter : quarters_of(block.plot)) {
      solve_plot(quarter);
    }
  }
  result.slab = around.part(block.plot);
  result.tally = {1, whole ? 0U : 1U, stats.revisions};
}
// NOLINTEND(misc-no-recursion)

}  // namespace holm::endless
