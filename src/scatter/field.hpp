#pragma once

#include <map>
#include <vector>

#include "holm/scatter.hpp"

namespace holm::scattering {

/// The least spacing, in cells. A cell's diagonal is no longer, so it holds at most one point. The
/// excess covers rounding, here and in files.
inline constexpr float kSpacing = 1.4146F;  // NOLINT(modernize-use-std-numbers)

/// A place as a cell and the way into it, so that it is as exact in every cell.
struct Place {
  std::int32_t column;
  std::int32_t row;
  float x;
  float z;

  [[nodiscard]] Place moved(float east, float south) const {
    // Truncation rounds down, since the sums are made positive.
    constexpr std::int32_t kFar = 1024;
    const std::int32_t columns = static_cast<std::int32_t>(x + east + kFar) - kFar;
    const std::int32_t rows = static_cast<std::int32_t>(z + south + kFar) - kFar;
    return {column + columns, row + rows, x + east - static_cast<float>(columns),
            z + south - static_cast<float>(rows)};
  }
};

/// Where points may lie, and how far apart. Lengths are in cells.
class Field {
 public:
  Field(const ScatterParams& params, const ScatterInputs& inputs);

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double depth() const { return depth_; }
  [[nodiscard]] bool varies() const { return widest_ > kSpacing; }
  [[nodiscard]] float widest() const { return widest_; }
  [[nodiscard]] const BitGrid& mask() const { return inputs_->mask; }

  [[nodiscard]] float spacing_at(Place place) const {
    return varies() ? mapped_spacing(place) : kSpacing;
  }

  /// Whether it is in the area and the mask, and clear of the fixed points.
  [[nodiscard]] bool allows(Place place) const {
    constexpr double kInside = 2e-4;
    const double x = place.column + double{place.x};
    const double z = place.row + double{place.z};
    return x >= kInside && z >= kInside && x < width_ - kInside && z < depth_ - kInside &&
           (plain_ || allows_inside(place, x, z));
  }

  [[nodiscard]] Spot spot_of(Place place) const {
    return {corner_.x + (place.column + double{place.x}) * cell_,
            corner_.z + (place.row + double{place.z}) * cell_};
  }

 private:
  [[nodiscard]] float mapped_spacing(Place place) const;
  [[nodiscard]] bool allows_inside(Place place, double x, double z) const;
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> square_of(double x, double z) const;

  const ScatterInputs* inputs_;
  Spot corner_;
  double cell_;
  double width_;
  double depth_;
  float widest_;
  bool plain_;
  /// The fixed points within reach of each square of a coarser grid.
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<Spot>> fixed_;
};

}  // namespace holm::scattering
