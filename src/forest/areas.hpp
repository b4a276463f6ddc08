#pragma once

#include "forest/plan.hpp"

namespace holm::forest {

/// Areas are found at the points of a lattice, with this many steps along a chunk.
inline constexpr std::int64_t kAreaSteps = 6;

/// The areas on a part of that lattice. Each area is the ground nearest to a random site, seen
/// through noise that bends its borders.
class AreaMap {
 public:
  /// (`x`, `z`) is the first point.
  AreaMap(const Plan& plan, std::uint64_t seed, std::int64_t x, std::int64_t z, std::size_t columns,
          std::size_t rows);

  [[nodiscard]] RasterOf<std::uint8_t> nearest() const;

  /// The mean of a value for each area, across borders that are `blend` of an area's size wide.
  /// There is a raster for each of the values.
  [[nodiscard]] std::vector<Raster> blended(std::span<const std::vector<float>> by_area,
                                            float blend) const;

 private:
  struct Site {
    float x;
    float z;
    std::uint8_t area;
  };

  /// Calls `visit(area, squared distance)` for the nine sites around a point.
  template <typename Visit>
  void for_each_site(std::size_t column, std::size_t row, const Visit& visit) const;

  std::int64_t x_;
  std::int64_t z_;
  /// A step of the lattice, in areas.
  double step_;
  Raster bend_x_;
  Raster bend_z_;
  std::int64_t first_site_x_;
  std::int64_t first_site_z_;
  RasterOf<Site> sites_;
};

}  // namespace holm::forest
