#include "scatter/field.hpp"

#include <cmath>
#include <numbers>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "field/raster_ops.hpp"

namespace holm {

Params describe(ScatterParams& params) {
  constexpr double kFar = 1e9;
  constexpr double kLeast = 1e-6;
  return {
      {"size", &params.size, "The area, as W or WxD.", "metres", kLeast, kFar},
      {"origin", &params.origin, "X,Z of its north-west corner. Without it, 0,0.", "metres", -kFar,
       kFar},
      {"spacing", &params.spacing, "The least distance between points.", "metres", kLeast, kFar},
      {"max-spacing", &params.max_spacing,
       "The spacing where the spacing map is white. Where it is black, it is --spacing.", "metres",
       kLeast, kFar},
      {"looseness", &params.looseness,
       "From as dense as it goes at 0, to wider and less even gaps at 1.", "", 0, 1},
  };
}

std::pair<Spot, Spot> scatter_area(const ScatterParams& params, const ScatterInputs& inputs) {
  constexpr double kMostSquares = 5e7;
  constexpr double kWidestRatio = 64;
  check_params(params);
  if (params.size.empty() || params.size.size() > 2 ||
      (!params.origin.empty() && params.origin.size() != 2)) {
    fail("--size takes one or two lengths, and --origin two numbers.");
  }
  if (params.max_spacing.has_value() == inputs.spacing_map.values.empty()) {
    fail("--spacing-map and --max-spacing go together.");
  }
  if (const double ratio = params.max_spacing.value_or(params.spacing) / params.spacing;
      ratio < 1 || ratio > kWidestRatio) {
    fail("--max-spacing must be from 1 to {} times --spacing.", kWidestRatio);
  }
  const double margin = 8 * params.max_spacing.value_or(params.spacing);
  if ((params.size.front() + margin) * (params.size.back() + margin) >
      kMostSquares * params.spacing * params.spacing) {
    fail("An area of {}x{} at --spacing {} is past the limit of {} squares of the spacing.",
         params.size.front(), params.size.back(), params.spacing, kMostSquares);
  }
  const Spot corner = params.origin.empty() ? Spot{} : Spot{params.origin[0], params.origin[1]};
  if (std::max(std::abs(corner.x), std::abs(corner.z)) > 1e10 * params.spacing) {
    fail("--origin is too far out for numbers to tell points of this --spacing apart.");
  }
  return {corner, {corner.x + params.size.front(), corner.z + params.size.back()}};
}

namespace scattering {

Field::Field(const ScatterParams& params, const ScatterInputs& inputs)
    : inputs_(&inputs),
      corner_(scatter_area(params, inputs).first),
      cell_(params.spacing / std::numbers::sqrt2),
      width_(params.size.front() / cell_),
      depth_(params.size.back() / cell_),
      widest_(kSpacing *
              static_cast<float>(params.max_spacing.value_or(params.spacing) / params.spacing)),
      plain_(inputs.mask.cells() == 0 && inputs.fixed.empty()) {
  for (const Spot& spot : inputs.fixed) {
    const Spot at{(spot.x - corner_.x) / cell_, (spot.z - corner_.z) / cell_};
    if (at.x > -widest_ && at.z > -widest_ && at.x < width_ + widest_ && at.z < depth_ + widest_) {
      const auto [first_column, first_row] = square_of(at.x - widest_, at.z - widest_);
      const auto [last_column, last_row] = square_of(at.x + widest_, at.z + widest_);
      for (std::int64_t row = first_row; row <= last_row; ++row) {
        for (std::int64_t column = first_column; column <= last_column; ++column) {
          fixed_[{column, row}].push_back(at);
        }
      }
    }
  }
}

std::pair<std::int64_t, std::int64_t> Field::square_of(double x, double z) const {
  return {std::llround(x / (2 * widest_)), std::llround(z / (2 * widest_))};
}

float Field::mapped_spacing(Place place) const {
  const Raster& map = inputs_->spacing_map;
  const auto pixel = [](double share, std::size_t pixels) {
    return static_cast<float>(share * static_cast<double>(pixels) - 0.5);
  };
  const float shade = sample(map, pixel((place.column + double{place.x}) / width_, map.width),
                             pixel((place.row + double{place.z}) / depth_, map.height));
  return mix(kSpacing, widest_, shade > 0 ? std::min(shade, 1.0F) : 0);
}

bool Field::allows_inside(Place place, double x, double z) const {
  const BitGrid& mask = inputs_->mask;
  const auto pixel = [](double share, std::size_t pixels) {
    return static_cast<std::size_t>(share * static_cast<double>(pixels));
  };
  if (mask.cells() > 0 &&
      !mask.at(pixel(x / width_, mask.width()), pixel(z / depth_, mask.rows()))) {
    return false;
  }
  const auto near = fixed_.find(square_of(x, z));
  return near == fixed_.end() ||
         std::ranges::none_of(near->second, [&, spacing = double{spacing_at(place)}](Spot other) {
           return (other.x - x) * (other.x - x) + (other.z - z) * (other.z - z) < spacing * spacing;
         });
}

}  // namespace scattering
}  // namespace holm
