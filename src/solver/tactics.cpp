#include "solver/tactics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/maths.hpp"

namespace holm::solver {
namespace {

/// Blocks smaller than `kSmallEdge` show the sweep's direction.
constexpr int kSmallEdge = 8;
/// Meeting a rim brings many dead ends, and the solve is over before they could shrink the blocks.
constexpr int kEnclosedEdge = 10;
constexpr int kUsualEdge = 16;
constexpr int kLargeEdge = 64;

constexpr std::uint64_t kBacktracks = 2;
constexpr std::uint32_t kAttemptsThatAvoidUnwanted = 6;

int first_edge(Order order, Tile tiles, const Rim& rim) {
  if (rim.closed) {
    return kEnclosedEdge;
  }
  if (rim.habits.block_edge != 0) {
    return rim.habits.block_edge;
  }
  if (order == Order::kEntropy) {
    return kLargeEdge;  // A small map is then one block, and the order is the classic one.
  }
  // Many tiles tend to make larger features, and beside their cost a longer scan is nothing.
  return tiles > 128 ? 2 * kUsualEdge : kUsualEdge;
}

/// Luby's schedule applies to the radius and to the area in turn: some defects need one wide
/// repair, and others many narrow ones that walk them to where they cancel.
std::size_t repair_radius(std::uint32_t repair, std::uint32_t stalls) {
  const auto doublings = static_cast<unsigned>(std::countr_zero(luby(repair)));
  return stalls % 2 == 1 ? std::size_t{3} << doublings
                         : std::size_t{3 + doublings % 2} << (doublings / 2);
}

}  // namespace

Tactics::Tactics(Order order, Tile tiles, bool steered, const Rim& rim)
    : lookahead_(order, tiles, rim),
      steered_(steered),
      first_edge_(steered ? kLargeEdge : first_edge(order, tiles, rim)),
      block_edge_(first_edge_) {}

bool Tactics::avoids_unwanted() const { return restarts_ < kAttemptsThatAvoidUnwanted; }

void Tactics::on_window(std::size_t block, std::uint64_t choices) {
  lookahead_.on_progress(choices);
  if (block != block_) {
    if (block_ < stalls_.size()) {
      stalls_[block_] = 0;
    }
    block_ = block;
    repairs_ = 0;
    trouble_ = std::max(0, trouble_ - 1);
    block_troubled_ = false;
  }
  ++windows_;
  deepest_ = 0;
  backtracks_ = 0;
}

bool Tactics::may_backtrack(std::size_t depth) {
  // Each probe may search twice as long as the last, so a small problem is decided in the end.
  if (probes() && windows_ == 1) {
    return ++backtracks_ <= std::uint64_t{64} << std::min(restarts_ / 2, 40U);
  }
  if (depth > deepest_) {
    deepest_ = depth;
    backtracks_ = 0;
  }
  return ++backtracks_ <= kBacktracks;
}

Tactics::Remedy Tactics::on_dead_end(std::uint64_t choices, bool shortsighted) {
  // Blocks shrink once more than one in `kRise` has been troubled for a while.
  constexpr int kRise = 3;
  constexpr int kTooMuch = 10;
  if (shortsighted) {
    lookahead_.on_miss(choices);
  } else if (!std::exchange(block_troubled_, true)) {
    trouble_ += kRise;
    if (trouble_ > kTooMuch) {
      block_edge_ = std::max(block_edge_ / 2, kSmallEdge);
      trouble_ = 0;
    }
  }
  return next_remedy();
}

Tactics::Remedy Tactics::next_remedy() {
  stalls_.resize(std::max(stalls_.size(), block_ + 1));
  const std::uint32_t stalls = stalls_[block_];
  // A steered block is large, so much is lost by solving it again.
  const std::uint64_t patience = std::uint64_t{luby(restarts_ + 1)}
                                 << std::min(stalls + (steered_ ? 3 : 0), 24U);
  if (repairs_ < patience) {
    return {Remedy::Kind::kRepair, repair_radius(++repairs_, stalls)};
  }
  repairs_ = 0;
  ++stalls_[block_];
  const std::size_t blocks = std::size_t{2} << (stalls / 2);
  block_ -= std::min(blocks, block_);
  return {block_ > 0 || stalls < 2 ? Remedy::Kind::kRewind : Remedy::Kind::kRestart, blocks};
}

void Tactics::on_restart() {
  ++restarts_;
  const std::array edges{first_edge_, kUsualEdge, kLargeEdge, kSmallEdge};
  block_edge_ = edges[restarts_ % edges.size()];
  stalls_.clear();
  block_ = 0;
  windows_ = 0;
  repairs_ = 0;
}

}  // namespace holm::solver
