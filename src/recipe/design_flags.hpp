#pragma once

#include "recipe/makers.hpp"
#include "recipe/sources.hpp"

namespace holm {

/// The flags that add a designer's rules to any tile model.
struct DesignFlags {
  std::string start;
  DesignParams params;
};

Params describe(DesignFlags& flags);

std::shared_ptr<const Maker> maker_for(TileModel model, MapParams map, const DesignFlags& flags,
                                       const OutputParams& output, const Sources& sources);

}  // namespace holm
