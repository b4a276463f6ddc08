#pragma once

#include <cstdint>
#include <span>

#include "holm/tile_map.hpp"

namespace holm {

/// A legend of colours, or of characters with a colour chosen for each. `values` are as in
/// `Sample`.
Legend sample_legend(std::span<const std::uint32_t> values, bool text);

}  // namespace holm
