#pragma once

#include "holm/io.hpp"
#include "recipe/step.hpp"

namespace holm {

/// The flags that say how a verb's inputs become a tile model.
struct ModelFlags {
  OverlapParams overlap;
  LoadParams load;
  std::vector<std::string> counters;
};

Params describe_counters(ModelFlags& flags);

/// Whether a sample is taken to wrap, unless the user says.
bool usually_wraps(const Path& sample);

TileModel patterns_of(const ModelFlags& flags, const Call& call, const Sources& sources);
/// Without an input, Holm's own kit.
TileModel tileset_of(const ModelFlags& flags, const Call& call, const Sources& sources);

}  // namespace holm
