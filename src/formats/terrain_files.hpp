#pragma once

#include <vector>

#include "formats/writers.hpp"
#include "terrain/mesh.hpp"

namespace holm {

std::vector<ResultPart> terrain_parts();

/// A `.glb` or a `.png` of the terrain, with its middle at the origin, and the things on it.
void save_world(const Terrain& terrain, const Scene& things, const Path& path,
                const OutputParams& params, const Control& control);

struct TerrainFile {
  Path path;
  terrain::Piece piece;
  /// Whether a range file is written beside it.
  bool has_range;
};

/// The file, or its tiles. Throws `Error` if its name asks for tiles that cannot be made.
std::vector<TerrainFile> terrain_files(const Path& path, std::string_view layer, Size size,
                                       const TerrainOutputParams& params);

}  // namespace holm
