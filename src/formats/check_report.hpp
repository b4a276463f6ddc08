#pragma once

#include <string>

#include "holm/tile_model.hpp"

namespace holm {

/// The modules, their sockets, what fits each face and what fits nothing, for people.
std::string check_text(const TileModel& model);

/// The same with every tile and pair, as one line of JSON.
std::string check_json(const TileModel& model);

}  // namespace holm
