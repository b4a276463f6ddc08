#include "recipe/model_flags.hpp"

#include <fmt/format.h>

#include "formats/tiled_files.hpp"

namespace holm {
namespace {

std::vector<Path> paths_of(std::span<const std::string> names, const Sources& sources) {
  std::vector<Path> paths(names.size());
  std::ranges::transform(names, paths.begin(),
                         [&](const std::string& name) { return sources.path(name); });
  return paths;
}

std::string key_of(const ModelFlags& flags, const Call& call, const Params& params) {
  return fmt::format("{}\n\n{}\n\n{}", fmt::join(call.inputs, "\n"),
                     fmt::join(flags.counters, "\n"), holm::key_of(params));
}

}  // namespace

Params describe_counters(ModelFlags& flags) {
  return {{"counter", &flags.counters,
           "A counter-example of the samples' kind, whose patterns or pairs must not appear."}};
}

bool usually_wraps(const Path& sample) {
  return !is_tiled_map(sample) && extension_of(sample) != ".vox";
}

TileModel patterns_of(const ModelFlags& flags, const Call& call, const Sources& sources) {
  const std::vector<Path> samples = paths_of(call.inputs, sources);
  OverlapParams params = flags.overlap;
  if (!call.given.contains("periodic-input")) {
    params.periodic_input = usually_wraps(samples.front());
  }
  return sources.once(
      "patterns\n" + key_of(flags, call, describe(params)), [&](std::vector<Path>& files) {
        return load_patterns(samples, params, paths_of(flags.counters, sources), &files);
      });
}

TileModel tileset_of(const ModelFlags& flags, const Call& call, const Sources& sources) {
  LoadParams load = flags.load;
  load.settings = load.settings.empty() ? "" : sources.path(load.settings).string();
  load.grid = extension_of(load.grid).empty() ? load.grid : sources.path(load.grid).string();
  // Tiled's tiles turn and mirror only when that is asked for.
  load.tiled.turn = load.tileset.turn && call.given.contains("turn");
  load.tiled.mirror = load.tileset.mirror && call.given.contains("mirror");
  const std::string key = fmt::format(
      "tiles {} {} {} {}\n{}", load.tiled.turn, load.tiled.mirror, static_cast<int>(load.kit_grid),
      static_cast<int>(load.tileset.surface), key_of(flags, call, describe(load)));
  return sources.once(key, [&](std::vector<Path>& files) {
    if (call.inputs.empty()) {
      TileModel own = load_own_kit(load);
      own.notes.clear();
      return own;
    }
    const std::vector<Path> inputs = paths_of(call.inputs, sources);
    load.tiled.maps.assign(inputs.begin() + 1, inputs.end());
    load.tiled.counters = paths_of(flags.counters, sources);
    return load_tileset(inputs.front(), load, &files);
  });
}

}  // namespace holm
