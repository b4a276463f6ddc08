#pragma once

#include "recipe/makers.hpp"

namespace holm::cli {

/// The flags that add a designer's rules to any tile model.
struct DesignFlags {
  std::string start;
  DesignParams params;
};

Params describe(DesignFlags& flags);

/// Adds the files that it reads to `files`.
std::shared_ptr<const Maker> maker_for(TileModel model, MapParams map, const DesignFlags& flags,
                                       const OutputParams& output, std::vector<Path>& files);

}  // namespace holm::cli
