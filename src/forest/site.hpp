#pragma once

#include <functional>
#include <map>

#include "forest/relief.hpp"

namespace holm::forest {

/// A plant, in millimetres.
struct Sown {
  Millimetres x;
  Millimetres z;
  Sizes sizes;
  std::uint64_t key;
  std::uint32_t variant;
  std::uint8_t area;
};

/// Each round tries one place in every square of its own grid, which is finer than the last.
inline constexpr std::size_t kRounds = 96;
Millimetres square_of_round(std::size_t round);

/// The work on one part of a forest, which keeps what it has found. It serves one thread.
class Site {
 public:
  /// With `only_area`, that area is everywhere and the ground sets no limits.
  Site(const Plan& plan, std::uint64_t seed, std::optional<std::uint8_t> only_area = {})
      : plan_(&plan), seed_(seed), only_area_(only_area), known_(plan.plantings.size()) {}

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] std::optional<std::uint8_t> only_area() const { return only_area_; }

  /// All of the layer's plants in the box, and perhaps some beyond it. Their order in any part does
  /// not depend on the box. Valid until the next call for this layer or a lower one.
  const std::vector<Sown>& plants(std::size_t layer, const Box& box);

  [[nodiscard]] Footing footing(Millimetres x, Millimetres z);

 private:
  struct Known {
    Box box{};
    std::vector<Sown> plants;
  };

  const Plan* plan_;
  std::uint64_t seed_;
  std::optional<std::uint8_t> only_area_;
  std::vector<Known> known_;
  std::map<ChunkKey, Relief> reliefs_;
  const Relief* last_relief_ = nullptr;
  Box last_box_{};
};

/// Called after each round with the plants so far. False ends the sowing.
using AfterRound = std::function<bool(const std::vector<Sown>&)>;

/// The layer's plants in `wanted`, from the tries within `margin` of it; or nothing if one of them
/// depends on tries further out. With `after_round`, those further out are taken not to exist.
std::optional<std::vector<Sown>> sow(Site& site, std::size_t layer, const Box& wanted,
                                     Millimetres margin, const AfterRound& after_round = {});

/// The areas at the lattice's points from the one north-west of the box to the one south-east of
/// it.
RasterOf<std::uint8_t> areas_in(const Site& site, const Box& box);

}  // namespace holm::forest
