#include "solver/tactics.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/maths.hpp"

namespace holm::solver {
namespace {

static unsigned E(const char* n, unsigned d) {
  auto s = getenv(n);
  return s ? atoi(s) : d;
}
const int kUsualEdge = E("EDGE", 16);
const int kSmallEdge = E("SEDGE", 8);
constexpr int kLargeEdge = 64;
const std::uint64_t kBacktracks = E("BT", 2);
const std::uint32_t kRepairs = E("PAT", 3);
const std::size_t kRadius = E("R0", 3);
const unsigned PD = E("PD", 3), BD = E("BD", 2), LD = E("LD", 8), LMIN = E("LMIN", 8),
               LMAX = E("LMAX", 32), SS = E("SS", 1000), SC = E("SC", 1), ES = E("ES", 400),
               EC = E("EC", 3), LG = E("LG", 2);

std::uint32_t first_lookahead(Order order, Tile tiles) {
  // Entropy is a measure of all the candidates, so it needs them to be up to date.
  return order == Order::kEntropy ? 512 : std::clamp(tiles / LD, LMIN, LMAX);
}

}  // namespace

bool Tactics::Pressure::add(std::uint64_t now, std::uint64_t spacing, std::uint64_t capacity) {
  drained_at = std::max(drained_at, now) + spacing;
  const bool overflows = drained_at > now + capacity * spacing;
  if (overflows) {
    drained_at = now;
  }
  return overflows;
}

Tactics::Tactics(Order order, Tile tiles)
    : tiles_(tiles),
      first_edge_(order == Order::kEntropy ? kLargeEdge : kUsualEdge),
      block_edge_(first_edge_),
      lookahead_(first_lookahead(order, tiles)) {}

bool Tactics::avoids_unwanted() const { return restarts_ < 6; }

void Tactics::on_window(std::size_t block) {
  if (block != block_) {
    block_ = block;
    repairs_ = 0;
  }
  ++windows_;
  deepest_ = 0;
  backtracks_ = 0;
}

bool Tactics::may_backtrack(std::size_t depth) {
  if (probes() && windows_ == 1) {
    return ++backtracks_ <= std::uint64_t{16} << std::min(restarts_ / 2, 40U);
  }
  if (depth > deepest_) {
    deepest_ = depth;
    backtracks_ = 0;
  }
  return ++backtracks_ <= kBacktracks;
}

void Tactics::on_dead_end(std::uint64_t choices, bool shortsighted) {
  if (shortsighted) {
    if (shortsighted_.add(choices, SS, SC)) {
      lookahead_ = std::min(lookahead_ + lookahead_ / LG, std::max(tiles_, lookahead_));
    }
  } else if (enclosed_.add(choices, ES, EC)) {
    block_edge_ = std::max(block_edge_ / 2, kSmallEdge);
  }
}

Tactics::Remedy Tactics::next_remedy() {
  stalls_.resize(std::max(stalls_.size(), block_ + 1));
  const std::uint32_t stalls = stalls_[block_];
  const std::uint64_t patience = (std::uint64_t{kRepairs} << (stalls / PD)) * luby(restarts_ + 1);
  if (repairs_ < patience) {
    return {Remedy::Kind::kRepair, kRadius * luby(++repairs_)};
  }
  repairs_ = 0;
  ++stalls_[block_];
  const std::size_t blocks = std::size_t{1} << (stalls / BD);
  return {blocks < block_ ? Remedy::Kind::kRewind : Remedy::Kind::kRestart, blocks};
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
