#pragma once

#include "formats/files.hpp"
#include "holm/scene.hpp"

namespace holm {

/// Binary glTF without extensions: a node for each instance, and these share their meshes; or,
/// with `merge`, one node with one mesh. Markers are empty nodes. The meshes of `more` use the
/// scene's materials, and have a node each. Throws `Error` past 4 GB.
void write_glb(const Scene& scene, bool merge, AtomicFile& file,
               std::span<const IndexedMesh> more = {});

}  // namespace holm
