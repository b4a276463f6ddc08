// The tries of the whole plane have one order, and each becomes a plant if no earlier one is in its
// way. That has no seams, since chunks play no part in it. A window sees only some of the tries, so
// those near its edge are in doubt, and so is any that one in doubt is in the way of. Doubt dies
// out within a few crowns of the edge, and what lies further in is as on the whole plane.

#include <cmath>

#include "base/dispatch.hpp"
#include "forest/buckets.hpp"
#include "forest/tries.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "forest/sow.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::forest::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> kTag;

/// Millimetres to spare, so that no rounding brings two plants into touch.
constexpr float kSpare = 2;

/// The entries of a block that are nearer to a try than `needed(field)` says, as bits.
template <typename Block, typename Needed>
HWY_INLINE std::uint32_t too_near(const Block& block, const Try& one, const Needed& needed) {
  std::uint32_t near = 0;
  for (std::size_t first = 0; first < block.count; first += hn::Lanes(kTag)) {
    const auto field = [&](std::size_t index)
                           HWY_ATTR { return hn::LoadU(kTag, &block.fields[index][first]); };
    const auto east = field(0) - hn::Set(kTag, one.x);
    const auto south = field(1) - hn::Set(kTag, one.z);
    const auto distance = needed(field) + hn::Set(kTag, kSpare);
    near |= bits_of(kTag, east * east + south * south < distance * distance) << first;
  }
  return near & ((1U << block.count) - 1);
}

/// What a layer's plants can be, in any area.
struct Extremes {
  Extremes(const Plan& plan, std::size_t layer) {
    for (const Planting& planting : plan.plantings[layer]) {
      for (const Option& option : planting.options) {
        const Sizes& most = plan.forms[option.variant].most;
        solid = std::max({solid, most.trunk, most.crown * plan.solid});
        height = std::max(height, most.height);
      }
    }
  }

  float solid = 0;
  float height = 0;
};

class Sower {
 public:
  Sower(Site& site, std::size_t layer, const Box& window, float cell)
      : plantings_(&site.plan().plantings[layer]),
        solid_(site.plan().solid),
        own_(site.plan(), layer),
        width_(static_cast<float>(window.right - window.left)),
        depth_(static_cast<float>(window.bottom - window.top)),
        plants_(width_, depth_, cell),
        taller_(width_, depth_, layer > 0 ? cell : width_ + depth_) {
    // The nearest layer first, whose own margin then covers what is needed of the next.
    for (std::size_t above = layer; above-- > 0;) {
      const Box near = window.widened(
          static_cast<Millimetres>(Extremes(site.plan(), above).solid + own_.solid + 2 * kSpare));
      for (const Sown& plant : site.plants(above, near)) {
        if (near.contains(plant.x, plant.z)) {
          const float crown = solid_of(plant.sizes);
          const float reach = (own_.height < plant.sizes.base ? plant.sizes.trunk : crown) +
                              own_.solid + 2 * kSpare;
          taller_.add(
              {static_cast<float>(plant.x - window.left), static_cast<float>(plant.z - window.top),
               crown, plant.sizes.trunk, plant.sizes.base, plant.sizes.height},
              reach, false);
        }
      }
    }
  }

  enum class Fate : std::uint8_t { kFails, kGrows, kInDoubt };

  HWY_INLINE Fate decide(Try& one, Tries& tries, bool edges_matter) {
    const Planting& planting = (*plantings_)[one.area];
    const float gap = planting.gap;
    // Where choosing is slow, it is spared for a try that has no room whatever it is.
    if ((planting.limited && crowding_at(one, 0, gap) == Fate::kFails) ||
        !tries.choose(one, planting)) {
      return Fate::kFails;
    }
    const float crown = solid_of(one.sizes);
    const Fate fate = crowding_at(one, crown, gap);
    if (fate == Fate::kFails || is_shaded_out(one, crown)) {
      return Fate::kFails;
    }
    const float reach = std::max(gap, crown + own_.solid) + 2 * kSpare;
    const bool in_doubt =
        fate == Fate::kInDoubt ||
        (edges_matter && std::min({one.x, one.z, width_ - one.x, depth_ - one.z}) <= reach);
    plants_.add({one.x, one.z, crown, gap}, reach, in_doubt);
    return in_doubt ? Fate::kInDoubt : Fate::kGrows;
  }

 private:
  [[nodiscard]] HWY_INLINE float solid_of(const Sizes& sizes) const {
    return std::max(sizes.trunk, sizes.crown * solid_);
  }

  [[nodiscard]] HWY_INLINE Fate crowding_at(const Try& one, float crown, float gap) const {
    std::uint32_t doubt = 0;
    for (std::uint32_t index = plants_.head_at(one.x, one.z); index != 0;
         index = plants_.block(index).next) {
      // Of two plants of different areas, the one that is used to a crowd sets the gap.
      const std::uint32_t near =
          too_near(plants_.block(index), one, [&](const auto& field) HWY_ATTR {
            return hn::Max(field(2) + hn::Set(kTag, crown), hn::Min(field(3), hn::Set(kTag, gap)));
          });
      if ((near & ~plants_.block(index).marked) != 0) {
        return Fate::kFails;
      }
      doubt |= near;
    }
    return doubt != 0 ? Fate::kInDoubt : Fate::kGrows;
  }

  /// A plant may stand under a crown, with the trunk of that clear of its own inner half.
  [[nodiscard]] HWY_INLINE bool is_shaded_out(const Try& one, float crown) const {
    const auto needed = [&](const auto& field) HWY_ATTR {
      const auto own_trunk = hn::Set(kTag, one.sizes.trunk);
      const auto under = field(3) + hn::Set(kTag, (one.sizes.trunk + crown) / 2);
      const auto over = own_trunk + (field(3) + field(2)) * hn::Set(kTag, 0.5F);
      return hn::IfThenElse(hn::Set(kTag, one.sizes.height) < field(4), under,
                            hn::IfThenElse(field(5) < hn::Set(kTag, one.sizes.base), over,
                                           field(2) + hn::Set(kTag, crown)));
    };
    for (std::uint32_t index = taller_.head_at(one.x, one.z); index != 0;
         index = taller_.block(index).next) {
      if (too_near(taller_.block(index), one, needed) != 0) {
        return true;
      }
    }
    return false;
  }

  const std::vector<Planting>* plantings_;
  float solid_;
  Extremes own_;
  float width_;
  float depth_;
  /// With their crowns and gaps, and marked if in doubt.
  Buckets<4> plants_;
  /// With their crowns, trunks, crown bases and heights.
  Buckets<6> taller_;
};

// NOLINTNEXTLINE(misc-no-recursion): sowing a layer asks for the taller ones, which are few.
std::optional<std::vector<Sown>> sow_window(Site& site, std::size_t layer, const Box& wanted,
                                            Millimetres margin, const AfterRound& after_round) {
  const Box window = wanted.widened(margin);
  Tries tries(site, layer, window);
  std::vector<Sown> plants;
  double count = 0;
  float rounds = 0;
  float widest = 0;
  for (const Planting* const planting : tries.present()) {
    count = std::max(count, planting->count);
    rounds = std::max(rounds, planting->rounds);
    widest = std::max(widest, planting->widest);
  }
  if (rounds == 0) {
    return plants;
  }
  // Cells of about two plants, or of one crown, fill about one block each.
  Sower sower(
      site, layer, window,
      std::max(widest * site.plan().solid,
               static_cast<float>(static_cast<double>(site.plan().chunk) * std::sqrt(2 / count))));
  for (std::size_t round = 0; static_cast<float>(round) < rounds; ++round) {
    for (Try& one : tries.of_round(round)) {
      const Sower::Fate fate = sower.decide(one, tries, !after_round);
      if (fate == Sower::Fate::kFails) {
        continue;
      }
      const Sown plant{window.left + static_cast<Millimetres>(one.x),
                       window.top + static_cast<Millimetres>(one.z),
                       one.sizes,
                       one.key,
                       one.variant,
                       one.area};
      if (!wanted.contains(plant.x, plant.z)) {
        continue;
      }
      if (fate == Sower::Fate::kInDoubt) {
        return std::nullopt;
      }
      plants.push_back(plant);
    }
    if (after_round && !after_round(plants)) {
      break;
    }
  }
  return plants;
}

}  // namespace
}  // namespace holm::forest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::forest {

std::optional<std::vector<Sown>> sow(Site& site, std::size_t layer, const Box& wanted,
                                     Millimetres margin, const AfterRound& after_round) {
  return HOLM_DISPATCH(sow_window)(site, layer, wanted, margin, after_round);
}

}  // namespace holm::forest
#endif
