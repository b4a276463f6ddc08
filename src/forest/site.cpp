#include "forest/site.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "forest/areas.hpp"

namespace holm::forest {

Millimetres square_of_round(std::size_t round) {
  // Each has 1.3 times the tries of the last, from squares of a kilometre.
  static constexpr std::array<Millimetres, kRounds> kSquares = [] {
    std::array<Millimetres, kRounds> squares{};
    double side = 1e6;
    for (Millimetres& square : squares) {
      square = static_cast<Millimetres>(side) | 1;
      side /= 1.14;
    }
    return squares;
  }();
  return kSquares[round];
}

RasterOf<std::uint8_t> areas_in(const Site& site, const Box& box) {
  const auto point = [&](Millimetres at) {
    return divide_down(at * kAreaSteps, site.plan().chunk);
  };
  const auto columns = static_cast<std::size_t>(point(box.right) - point(box.left) + 2);
  const auto rows = static_cast<std::size_t>(point(box.bottom) - point(box.top) + 2);
  if (const std::optional<std::uint8_t> only =
          site.plan().area_ends.size() == 1 ? 0 : site.only_area()) {
    return {columns, rows, *only};
  }
  return AreaMap(site.plan(), site.seed(), point(box.left), point(box.top), columns, rows)
      .nearest();
}

// NOLINTNEXTLINE(misc-no-recursion): sowing a layer asks for the taller ones, which are few.
const std::vector<Sown>& Site::plants(std::size_t layer, const Box& box) {
  Known& known = known_[layer];
  if (known.box.contains(box)) {
    return known.plants;
  }
  float reach = 0;
  for (const std::uint8_t area : areas_in(*this, box).values) {
    const Planting& planting = plan_->plantings[layer][area];
    reach = std::max({reach, planting.gap, 2 * planting.widest * plan_->solid});
  }
  // This margin is nearly always enough.
  for (auto margin = static_cast<Millimetres>(3.2F * reach) + 100;; margin += margin / 2) {
    if (std::optional<std::vector<Sown>> plants = sow(*this, layer, box, margin)) {
      known = {box, std::move(*plants)};
      return known.plants;
    }
  }
}

Footing Site::footing(Millimetres x, Millimetres z) {
  if (!last_box_.contains(x, z)) {
    const ChunkKey key{static_cast<std::int32_t>(divide_down(x, plan_->chunk)),
                       static_cast<std::int32_t>(divide_down(z, plan_->chunk))};
    last_relief_ = &reliefs_.try_emplace(key, *plan_, seed_, key).first->second;
    last_box_ = plan_->box_of({key, key});
  }
  return last_relief_->at(x - last_box_.left, z - last_box_.top);
}

}  // namespace holm::forest
