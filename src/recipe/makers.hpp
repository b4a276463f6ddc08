#pragma once

#include <memory>
#include <optional>

#include "holm/io.hpp"
#include "recipe/job.hpp"

namespace holm {

/// Stops a solve early, to draw what is still possible.
struct Sketch {
  std::uint64_t choices = 0;
  bool black_background = false;
};

std::shared_ptr<const Maker> map_maker(TileModel model, const MapParams& params,
                                       const OutputParams& output,
                                       std::optional<Sketch> sketch = {});

std::shared_ptr<const Maker> island_maker(TileModel model, const IslandParams& params,
                                          const OutputParams& output);

}  // namespace holm
