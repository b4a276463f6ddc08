#pragma once

#include "holm/io.hpp"
#include "verbs.hpp"

namespace holm::cli {

/// The flags that say how a verb's inputs become a tile model.
struct ModelFlags {
  OverlapParams overlap;
  LoadParams load;
  std::vector<std::string> counters;
};

Params describe_counters(ModelFlags& flags);

/// Each adds the files that it reads to `files`.
TileModel patterns_of(const ModelFlags& flags, const Common& common, std::vector<Path>& files);
TileModel tileset_of(const ModelFlags& flags, const Common& common, std::vector<Path>& files);

}  // namespace holm::cli
