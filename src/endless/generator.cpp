#include <algorithm>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "endless/scale.hpp"
#include "tiles/solved.hpp"

namespace holm {
namespace {

using endless::Tally;

/// Fills the window piece by piece, on the control's threads.
Tally paint(const endless::World& world, Slab& window, const Control& control) {
  const int side = window.layers() > 1 ? 64 : 128;
  const Plot& all = window.plot();
  const auto columns = static_cast<std::uint64_t>(divide_up(all.width(), side));
  const std::uint64_t pieces = columns * static_cast<std::uint64_t>(divide_up(all.depth(), side));
  Tally sum;
  run_in_order(pieces, control.threads, [&](std::uint64_t index) -> Sequel {
    if (control.cancelled()) {
      return {};
    }
    const std::int64_t x = all.west + static_cast<std::int64_t>(index % columns) * side;
    const std::int64_t z = all.north + static_cast<std::int64_t>(index / columns) * side;
    return [&, index, tally = world.paint_piece(all.within({x, z, x + side, z + side}), window)] {
      sum += tally;
      control.report(static_cast<double>(index + 1) / static_cast<double>(pieces));
    };
  });
  return sum;
}

std::vector<Metric> metrics_of(const endless::World& world, const Slab& window,
                               const Tally& tally) {
  const auto blocks = static_cast<double>(tally.blocks);
  return {{"cells", static_cast<double>(window.tiles().size())},
          {"tiles", static_cast<double>(world.plan().model.rules.tiles())},
          {"revisions", static_cast<double>(tally.revisions)},
          {"block_size", static_cast<double>(endless::pitch_at(world.scale()))},
          {"blocks", blocks},
          {"fallback_rate", static_cast<double>(tally.fallbacks) / blocks}};
}

}  // namespace

TileResult EndlessMap::window(Origin origin, const Control& control) const {
  constexpr std::int64_t kFarthest = std::int64_t{1} << 52U;
  if (std::min(origin.x, origin.z) < -kFarthest || std::max(origin.x, origin.z) > kFarthest) {
    fail("The origin {},{} is more than {} cells out.", origin.x, origin.z, kFarthest);
  }
  const endless::Plan& plan = world_->plan();
  const endless::Backdrop& backdrop = world_->backdrop();
  TileResult result{backdrop.status, plan.layout.blank_map(), {}, {}, backdrop.explanation};
  if (backdrop.status == Status::kSolved) {
    Slab window({origin.x, origin.z, origin.x + plan.window.east, origin.z + plan.window.south},
                plan.layers);
    const Tally tally = paint(*world_, window, control);
    if (control.cancelled()) {
      result.status = Status::kCancelled;
    } else {
      std::vector<Metric> metrics = metrics_of(*world_, window, tally);
      result =
          solved_result(plan.model, plan.layout, std::move(window).release(), std::move(metrics));
    }
  }
  result.map.wrap = {};
  return result;
}

StreamSource EndlessMap::source(double cell, double view) const {
  constexpr std::int32_t kFarthest = 1 << 30;
  const std::int64_t side = world_->plan().window.east;
  if (world_->plan().window.south != side) {
    fail("A chunk must be square, but the size is {}.",
         to_string(world_->plan().layout.blank_map().size));
  }
  if (const endless::Backdrop& backdrop = world_->backdrop(); backdrop.status != Status::kSolved) {
    fail("There is no map to stream ({}). {}", to_string(backdrop.status), backdrop.explanation);
  }
  return {cell * static_cast<double>(side),
          {{-kFarthest, -kFarthest}, {kFarthest, kFarthest}},
          {view},
          [map = *this, side](ChunkKey chunk, std::size_t /*stage*/) {
            return std::any(map.window({chunk.x * side, chunk.z * side}, {nullptr, {}, 1}).map);
          }};
}

EndlessGenerator::EndlessGenerator(TileModel model, const MapParams& params)
    : shared_(std::make_shared<const endless::Shared>(std::move(model), params)) {
  if (shared_->backdrop.status == Status::kSolved) {
    const endless::Scale scale = endless::fitting_scale(shared_);
    scale_ = scale.factor;
    repetition_ = scale.repetition;
  }
}

EndlessMap EndlessGenerator::map(std::uint64_t seed) const {
  return EndlessMap(std::make_shared<const endless::World>(shared_, scale_, seed));
}

const TileModel& EndlessGenerator::model() const { return shared_->plan.model; }

}  // namespace holm
