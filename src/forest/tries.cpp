#include "forest/tries.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "base/hash.hpp"
#include "base/maths.hpp"
#include "forest/areas.hpp"
#include "holm/random.hpp"

namespace holm::forest {
namespace {

/// From 0 up to 1, out of 16 of the bits.
float share_in(std::uint64_t bits, unsigned first) {
  return static_cast<float>(static_cast<std::int32_t>(bits >> first & 0xffffU)) * 0x1p-16F;
}

/// Smooth noise from 0 to 1, on a lattice that is turned so that it follows no axis.
float clump_noise(std::uint64_t key, double x, double z) {
  const double across = 0.8 * x + 0.6 * z;
  const double down = 0.8 * z - 0.6 * x;
  const auto corner = [&](double east, double south) {
    const auto whole = [](double at) {
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(at)));
    };
    return share_in(Random::mix(key + (whole(across) + whole(east)) * 0x9e3779b97f4a7c15U +
                                (whole(down) + whole(south)) * 0xc2b2ae3d27d4eb4fU),
                    48);
  };
  const float east = smooth_step(0, 1, static_cast<float>(across - std::floor(across)));
  return mix(mix(corner(0, 0), corner(1, 0), east), mix(corner(0, 1), corner(1, 1), east),
             smooth_step(0, 1, static_cast<float>(down - std::floor(down))));
}

}  // namespace

Tries::Tries(Site& site, std::size_t layer, const Box& window)
    : site_(&site),
      plantings_(&site.plan().plantings[layer]),
      key_(hash_of(site.plan().recipe.layers[layer].name, site.seed())),
      window_(window),
      areas_(areas_in(site, window)) {
  std::bitset<256> seen;
  for (const std::uint8_t area : areas_.values) {
    if (!seen[area] && (*plantings_)[area].rounds > 0) {
      present_.push_back(&(*plantings_)[area]);
    }
    seen[area] = true;
  }
}

std::span<Try> Tries::of_round(std::size_t round) {
  // Each round's grid lies somewhere else, so that together they have no pattern.
  const Millimetres square = square_of_round(round);
  Random random(key_, round);
  const Millimetres shift_x = random.below(static_cast<std::uint32_t>(square));
  const Millimetres shift_z = random.below(static_cast<std::uint32_t>(square));
  const std::uint64_t round_key = random.next();
  const std::int64_t first_column = divide_down(window_.left - shift_x, square);
  const std::int64_t columns = divide_down(window_.right - 1 - shift_x, square) - first_column + 1;
  const std::int64_t first_row = divide_down(window_.top - shift_z, square);
  const std::int64_t rows = divide_down(window_.bottom - 1 - shift_z, square) - first_row + 1;
  tries_.resize(std::max(tries_.size(), static_cast<std::size_t>(columns * rows)));

  // A try belongs to the area of one of the four lattice points around it, the nearer the likelier.
  const Millimetres chunk = site_->plan().chunk;
  const double per_chunk = 1 / static_cast<double>(chunk);
  const auto lattice = [&](Millimetres corner, Millimetres at, std::uint64_t bits) {
    const Millimetres steps =
        corner + at * kAreaSteps + (static_cast<Millimetres>(bits & 0xffU) * chunk >> 8U);
    return static_cast<std::size_t>(
        static_cast<std::int64_t>((static_cast<double>(steps) + 0.5) * per_chunk));
  };
  const Millimetres corner_x =
      window_.left * kAreaSteps - divide_down(window_.left * kAreaSteps, chunk) * chunk;
  const Millimetres corner_z =
      window_.top * kAreaSteps - divide_down(window_.top * kAreaSteps, chunk) * chunk;
  const Box inside{0, 0, window_.right - window_.left, window_.bottom - window_.top};

  std::size_t count = 0;
  for (std::int64_t row = first_row; row < first_row + rows; ++row) {
    const std::uint64_t row_key = Random::mix(round_key + static_cast<std::uint64_t>(row));
    for (std::int64_t column = first_column; column < first_column + columns; ++column) {
      const std::uint64_t key =
          Random::mix(row_key + static_cast<std::uint64_t>(column) * 0x9e3779b97f4a7c15U);
      const Millimetres x = column * square + shift_x - window_.left +
                            (static_cast<Millimetres>(key & 0xffffU) * square >> 16U);
      const Millimetres z = row * square + shift_z - window_.top +
                            (static_cast<Millimetres>(key >> 16U & 0xffffU) * square >> 16U);
      if (!inside.contains(x, z)) {
        continue;
      }
      const std::uint8_t area =
          areas_.at(lattice(corner_x, x, key >> 32U), lattice(corner_z, z, key >> 40U));
      Try& one = tries_[count];
      one.x = static_cast<float>(x);
      one.z = static_cast<float>(z);
      one.key = key;
      one.area = area;
      count += static_cast<float>(round) + share_in(key, 48) < (*plantings_)[area].rounds ? 1U : 0U;
    }
  }
  return std::span(tries_).first(count);
}

bool Tries::grows(const Option& option, const Footing& footing, const Try& one) const {
  const Form& form = site_->plan().forms[option.variant];
  const auto within = [&](std::size_t limit, float value) {
    return value >= form.limits[limit][0] && value <= form.limits[limit][1];
  };
  const auto is = [&](const BitGrid* mask, bool on) {
    return mask == nullptr || mask->cells() == 0 ||
           is_on(*mask, site_->plan(), window_.left + static_cast<Millimetres>(one.x),
                 window_.top + static_cast<Millimetres>(one.z)) == on;
  };
  return within(0, std::clamp(degrees_of(footing.steepness, 1), 0.0F, 90.0F)) &&
         within(1, footing.height) && within(2, footing.moisture) && is(form.mask, true) &&
         is(form.avoid, false) && is(&site_->plan().recipe.avoid, false);
}

bool Tries::choose(Try& one, const Planting& planting) {
  const std::uint64_t bits = Random::mix(one.key);
  const std::vector<Form>& forms = site_->plan().forms;
  const auto entry = static_cast<std::uint32_t>((bits & 0xffffU) * planting.options.size() >> 16U);
  const std::array entries{entry, planting.options[entry].other};
  const Option* option =
      &planting.options[entries[(bits >> 16U & 0xffffU) < planting.options[entry].kept ? 0 : 1]];
  const Millimetres x = window_.left + static_cast<Millimetres>(one.x);
  const Millimetres z = window_.top + static_cast<Millimetres>(one.z);
  if (planting.limited && forms[option->variant].limited && !site_->only_area()) {
    if (const Footing footing = site_->footing(x, z); !grows(*option, footing, one)) {
      // One of those that do grow here takes its place.
      option = nullptr;
      double total = 0;
      Random random(bits);
      for (const Option& other : planting.options) {
        if (grows(other, footing, one)) {
          total += other.weight;
          option = random.fraction() * total < other.weight ? &other : option;
        }
      }
    }
  }
  if (option == nullptr) {
    return false;
  }
  one.variant = option->variant;
  one.sizes = forms[one.variant].at(share_in(bits, 32));
  // The noise is mostly near its middle. Chance softens the clumps' edges.
  return option->clumping == 0 ||
         clump_noise(option->clump_key ^ key_, static_cast<double>(x) / option->clump_size,
                     static_cast<double>(z) / option->clump_size) +
                 0.1F * share_in(bits, 48) >
             0.2 + 0.7 * option->clumping;
}

}  // namespace holm::forest
