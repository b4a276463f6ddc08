#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "endless/backdrop.hpp"
#include "endless/blocks.hpp"

namespace holm::endless {

/// Of some blocks.
struct Tally {
  std::uint64_t blocks = 0;
  /// Those that could not be solved whole.
  std::uint64_t fallbacks = 0;
  std::uint64_t revisions = 0;

  Tally& operator+=(const Tally& more);
};

/// What the maps of all seeds share.
struct Shared {
  Shared(TileModel model, const MapParams& params)
      : plan(std::move(model), params), backdrop(plan) {}

  Plan plan;
  Backdrop backdrop;
};

/// One seed's tiles. Each block is a function of the seed and its key alone.
class World {
 public:
  World(std::shared_ptr<const Shared> shared, int scale, std::uint64_t seed)
      : shared_(std::move(shared)), scale_(scale), seed_(seed) {}

  [[nodiscard]] const Plan& plan() const { return shared_->plan; }
  [[nodiscard]] const Backdrop& backdrop() const { return shared_->backdrop; }
  [[nodiscard]] int scale() const { return scale_; }

  /// Fills in one piece of a window. A block is counted for the piece in which it first shows.
  Tally paint_piece(const Plot& piece, Slab& window) const;

 private:
  struct Solved {
    std::once_flag once;
    Slab slab{{}, 1};
    Tally tally;
  };
  using Memory = std::map<BlockKey, std::shared_ptr<Solved>>;

  [[nodiscard]] std::shared_ptr<Solved> remembered(const Block& block) const;
  [[nodiscard]] std::shared_ptr<const Solved> solved(const Block& block) const;
  void solve(const Block& block, Solved& result) const;

  std::shared_ptr<const Shared> shared_;
  int scale_;
  std::uint64_t seed_;

  mutable std::mutex mutex_;
  /// When the recent blocks are too many they become the older, and the older are forgotten.
  mutable Memory recent_;
  mutable Memory older_;
  mutable std::int64_t recent_cells_ = 0;
};

}  // namespace holm::endless
