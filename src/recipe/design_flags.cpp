#include "recipe/design_flags.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "formats/tiled_files.hpp"

namespace holm {

namespace {

/// Nothing for a layer in a rehearsal. A layer's tiles are matched by name and orientation.
std::optional<Draft> start_of(const std::string& name, const TileModel& model,
                              const Sources& sources) {
  if (!sources.is_layer(name)) {
    const Path path = sources.path(name);
    return sources.once(fmt::format("start {}\n{}", fmt::ptr(model.legend.get()), name),
                        [&](std::vector<Path>& files) { return load_draft(path, model, &files); });
  }
  TileMap map = sources.layer(name, LayerType::kMap)->map;
  if (sources.is_rehearsal()) {
    return std::nullopt;
  }
  if (map.cube != model.cube()) {
    fail("{} and these tiles are not both flat or both stacked.", name);
  }
  if (map.legend != model.legend) {
    std::map<std::string, std::uint32_t> labels;
    for (std::uint32_t entry = 0; entry < model.legend->entries.size(); ++entry) {
      labels.emplace(model.legend->label(entry), entry);
    }
    std::ranges::transform(map.cells, map.cells.begin(), [&](std::uint32_t entry) {
      const auto found = labels.find(map.legend->label(entry));
      return found == labels.end() ? Draft::kForeign : found->second;
    });
    map.legend = model.legend;
  }
  return Draft{std::move(map)};
}

}  // namespace

Params describe(DesignFlags& flags) {
  Params all{{"start", &flags.start,
              "A map to fill in, re-roll or heal, which also gives the size. Its empty, clear or ? "
              "cells are free."}};
  std::ranges::copy(describe(flags.params), std::back_inserter(all));
  return all;
}

std::shared_ptr<const Maker> maker_for(TileModel model, MapParams map, const DesignFlags& flags,
                                       const OutputParams& output, const Sources& sources) {
  if (flags.start.empty() && flags.params == DesignParams()) {
    return map_maker(std::move(model), map, output);
  }
  DesignInputs inputs;
  if (!flags.start.empty()) {
    inputs.start = start_of(flags.start, model, sources);
    if (!inputs.start) {
      return map_maker(std::move(model), map, output);
    }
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
  inputs.picture = [&](const std::string& name) { return sources.shades(name); };
  inputs.layers = sources.is_recipe();
  Design design = design_of(model, map, flags.params, inputs);
  if (!design.cut.empty()) {
    design.legend = with_blank(design.legend ? design.legend : model.legend);
  }
  return design_maker(std::move(model), map, std::move(design), output);
}

}  // namespace holm
