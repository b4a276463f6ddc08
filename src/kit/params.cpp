#include <fmt/format.h>

#include "kit/floors.hpp"

namespace holm {

Params describe(KitParams& params) {
  const auto share = [](std::string_view help, double value) {
    return fmt::format("Kits: {} Without it, {} of a cell's width.", help, value);
  };
  static const std::array helps{
      share("how far outlines may differ and still fit.", kit::kDefaultTolerance),
      fmt::format("Kits: how far a colour channel may differ along outlines that fit; 255 ignores "
                  "colour. Without it, {}.",
                  kit::kDefaultColourTolerance),
      fmt::format("Kits: the steepest floor. Without it, {}.", kit::kDefaultSlope),
      share("the room that a walker needs above the floor.", kit::kDefaultHeadroom),
      share("the highest step.", kit::kDefaultClimb),
      share("how far a walker keeps from walls and drops.", kit::kDefaultRadius),
  };
  constexpr double kLongest = 1e6;
  return {
      {"cell", &params.cell,
       "Kits: the width of a cell, or its width and height, as in 4x3. Without it, inferred.", "",
       0, kLongest},
      {"corner", &params.corner, "Kits: any corner of a cell, as in -1,0,-1. Without it, inferred.",
       "", -kLongest, kLongest},
      {"tolerance", &params.tolerance, helps[0], "", 1e-6, kLongest},
      {"colour-tolerance", &params.colour_tolerance, helps[1], "", 0, 255},
      {"empty-faces-meet", &params.empty_faces_meet,
       "Kits: let faces with no outline touch each other, and not only air or fill."},
      {"slope", &params.slope, helps[2], "degrees", 0, 89},
      {"headroom", &params.headroom, helps[3], "", 0, kLongest},
      {"climb", &params.climb, helps[4], "", 0, kLongest},
      {"radius", &params.radius, helps[5], "", 0, kLongest},
  };
}

}  // namespace holm
