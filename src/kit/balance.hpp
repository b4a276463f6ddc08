#pragma once

#include "holm/kit.hpp"

namespace holm::kit {

/// Kits have many kinds of road and few of ground, so even weights give a flat map that is all
/// road. This favours tiles by how many of their sides are plain ground, until in a few trial
/// solves the wholly plain ones cover about half of the map.
void balance_ground(const Kit& kit, TileModel& model);

}  // namespace holm::kit
