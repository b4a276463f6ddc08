#pragma once

#include <string>

#include "holm/tiles.hpp"

namespace holm {

/// Why a solve is impossible or gave up, with the cell and the tiles involved.
std::string explain(const TileModel& model, const Solver& solver, const Conflict& conflict);

}  // namespace holm
