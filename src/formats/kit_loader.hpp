#pragma once

#include <optional>
#include <vector>

#include "formats/files.hpp"
#include "holm/io.hpp"

namespace holm {

/// The model of a mesh file, a folder of them, or their TOML settings. Nothing if `path` is none.
std::optional<TileModel> load_if_kit(const Path& path, const LoadParams& params,
                                     std::vector<Path>& files);

/// The files of examples/island, compiled in.
std::string_view own_kit_glb();
std::string_view own_kit_toml();

}  // namespace holm
