#include "design_flags.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "formats/tiled_files.hpp"

namespace holm::cli {

Params describe(DesignFlags& flags) {
  Params all{{"start", &flags.start,
              "A map to fill in, re-roll or heal, which also gives the size. Its empty, clear or ? "
              "cells are free."}};
  std::ranges::copy(describe(flags.params), std::back_inserter(all));
  return all;
}

std::shared_ptr<const Maker> maker_for(TileModel model, MapParams map, const DesignFlags& flags,
                                       const OutputParams& output, std::vector<Path>& files) {
  if (flags.start.empty() && flags.params == DesignParams()) {
    return map_maker(std::move(model), map, output);
  }
  DesignInputs inputs;
  if (!flags.start.empty()) {
    inputs.start = load_draft(flags.start, model, &files);
    // A Tiled start says how its own cells are staggered.
    model.legend = inputs.start->map.legend;
    std::erase_if(model.notes,
                  [](const std::string& note) { return note.starts_with(kLeftBehind); });
    const TileMap& start = inputs.start->map;
    if (const auto empty = std::ranges::count(start.cells, Draft::kFree); empty > 0) {
      model.notes.push_back(fmt::format("{} has {}x{} cells a layer, and {} are empty.",
                                        flags.start, start.size.width, start.rows(), empty));
    }
  }
  inputs.picture = [&](const std::string& name) {
    const Image image = load_image(files.emplace_back(name));
    Raster shades(image.width, image.height);
    std::ranges::transform(image.pixels, shades.values.begin(), [](Rgba pixel) {
      return static_cast<float>((2 * pixel.r + 5 * pixel.g + pixel.b) * pixel.a) / (8 * 255 * 255);
    });
    // A mask may be painted in any colour on a clear layer.
    if (std::ranges::max(shades.values) <= 0.5F &&
        std::ranges::count(image.pixels, 0, &Rgba::a) > 0) {
      std::ranges::transform(image.pixels, shades.values.begin(),
                             [](Rgba pixel) { return static_cast<float>(pixel.a) / 255; });
    }
    return shades;
  };
  Design design = design_of(model, map, flags.params, inputs);
  if (!design.cut.empty()) {
    design.legend = with_blank(design.legend ? design.legend : model.legend);
  }
  return design_maker(std::move(model), map, std::move(design), output);
}

}  // namespace holm::cli
