#pragma once

#include "formats/files.hpp"
#include "holm/io.hpp"

namespace holm {

/// The overlapping model of `.vox` files, each of which is one sample.
TileModel load_vox_patterns(std::span<const Path> samples, std::span<const Path> counters,
                            const OverlapParams& params);

/// A `.vox` scene, a folder of `.vox` files, or an XML file beside such a folder of its name.
bool is_vox_tileset(const Path& path);

/// The tiled model of that. Adds the `.vox` files that it reads to `files`.
TileModel load_vox_tileset(const Path& path, const LoadParams& params, std::vector<Path>& files);

/// A model over the colours of patterns that were learnt from voxels.
Draft load_vox_draft(const Path& path, const TileModel& model);

}  // namespace holm
