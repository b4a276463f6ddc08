#pragma once

#include "holm/endless.hpp"
#include "recipe/makers.hpp"

namespace holm {

/// Makes the window at `origin` of each seed's endless map.
std::shared_ptr<const Maker> endless_maker(TileModel model, const MapParams& params, Origin origin,
                                           const OutputParams& output);

}  // namespace holm
