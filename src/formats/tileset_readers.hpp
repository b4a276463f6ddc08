#pragma once

#include <vector>

#include "formats/files.hpp"
#include "holm/io.hpp"

namespace holm {

/// Loads a tile set's pictures, and notes their files.
class ImageLoader {
 public:
  Image load(const Path& path);

  /// Counts a tile's picture, and throws `Error` once the tiles have absurdly many pixels.
  Image keep(Image image);

  [[nodiscard]] const std::vector<Path>& files() const { return files_; }

 private:
  std::vector<Path> files_;
  std::size_t pixels_ = 0;
};

/// The reference solver's format.
Tileset read_xml_tileset(const Path& path, ImageLoader& images);

/// Holm's own format. Fills in the parameters that are unset and that the file gives.
Tileset read_toml_tileset(const Path& path, TilesetParams& params, ImageLoader& images);

/// The shape of pictures that do not state theirs.
Lattice lattice_for(SurfaceKind surface, const Image& picture);

}  // namespace holm
