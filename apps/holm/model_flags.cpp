#include "model_flags.hpp"

#include "formats/tiled_files.hpp"

namespace holm::cli {

Params describe_counters(ModelFlags& flags) {
  return {{"counter", &flags.counters,
           "A counter-example of the samples' kind, whose patterns or pairs must not appear."}};
}

TileModel patterns_of(const ModelFlags& flags, const Common& common, std::vector<Path>& files) {
  const std::vector<Path> samples(common.inputs.begin(), common.inputs.end());
  const std::vector<Path> counters(flags.counters.begin(), flags.counters.end());
  OverlapParams params = flags.overlap;
  if (!common.given.contains("periodic-input")) {
    params.periodic_input =
        !is_tiled_map(samples.front()) && extension_of(samples.front()) != ".vox";
  }
  return load_patterns(samples, params, counters, &files);
}

TileModel tileset_of(const ModelFlags& flags, const Common& common, std::vector<Path>& files) {
  LoadParams load = flags.load;
  load.tiled.maps.assign(common.inputs.begin() + 1, common.inputs.end());
  load.tiled.counters.assign(flags.counters.begin(), flags.counters.end());
  // Tiled's tiles turn and mirror only when that is asked for.
  load.tiled.turn = load.tileset.turn && common.given.contains("turn");
  load.tiled.mirror = load.tileset.mirror && common.given.contains("mirror");
  return load_tileset(common.inputs.front(), load, &files);
}

}  // namespace holm::cli
