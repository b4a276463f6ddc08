#pragma once

#include "formats/files.hpp"
#include "holm/tile_model.hpp"

namespace holm {

/// A map in one of the formats that Holm writes for this model, in which cells may be left free.
/// Every file that is read is added to `files`.
Draft load_draft(const Path& path, const TileModel& model, std::vector<Path>& files);

}  // namespace holm
