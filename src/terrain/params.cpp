#include "terrain/params.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

/// How a preset's value follows the map's extent.
enum class Scaling : std::uint8_t { kNone, kLength, kHeight };

struct PresetRow {
  std::string_view name;
  Scaling scaling;
  /// For a map of 4096 metres a side: island, archipelago, highlands and continent.
  std::array<double, 4> values;
  /// On a heightmap, if that differs.
  std::optional<double> on_heightmap{};
};

constexpr std::array<PresetRow, 29> kPresets{{
    {"land", Scaling::kNone, {0.4, 0.25, 0.82, 0.62}},
    {"landmasses", Scaling::kNone, {1, 16, 1, 1}},
    {"margin", Scaling::kNone, {1, 0.8, 0, 0}},
    {"coast-agents", Scaling::kNone, {4, 32, 16, 16}},
    {"coast-budget", Scaling::kNone, {2000, 2000, 2000, 2000}},
    {"coast-width", Scaling::kLength, {620, 400, 560, 520}},
    {"plains-height", Scaling::kHeight, {45, 30, 110, 42}},
    {"mountains", Scaling::kNone, {2, 8, 6, 3}, 0},
    {"mountain-budget", Scaling::kNone, {8, 4, 12, 18}},
    {"mountain-width", Scaling::kLength, {1300, 600, 1500, 780}},
    {"mountain-height", Scaling::kHeight, {470, 190, 700, 290}},
    {"foothills", Scaling::kNone, {0.6, 0.4, 0.6, 0.7}},
    {"hills", Scaling::kNone, {12, 24, 14, 26}, 0},
    {"hill-budget", Scaling::kNone, {4, 3, 4, 4}},
    {"hill-width", Scaling::kLength, {460, 300, 600, 340}},
    {"hill-height", Scaling::kHeight, {65, 45, 110, 36}},
    {"beaches", Scaling::kNone, {7, 20, 2, 6}, 0},
    {"beach-budget", Scaling::kNone, {9, 6, 6, 10}},
    {"beach-width", Scaling::kLength, {240, 170, 180, 170}},
    {"beach-limit", Scaling::kHeight, {45, 45, 50, 30}},
    {"smoothers", Scaling::kNone, {12, 10, 12, 24}, 0},
    {"smoothing-budget", Scaling::kNone, {10, 10, 10, 10}},
    {"smoothing-width", Scaling::kLength, {200, 140, 220, 220}},
    {"hydraulic", Scaling::kNone, {0.5, 0.5, 0.55, 0.5}, 0.2},
    {"thermal", Scaling::kNone, {0.5, 0.5, 0.4, 0.5}, 0.1},
    {"lakes", Scaling::kNone, {2, 1, 3, 3}},
    {"rivers", Scaling::kNone, {9, 6, 14, 18}},
    {"river-length", Scaling::kLength, {300, 160, 350, 350}},
    {"river-width", Scaling::kLength, {20, 11, 24, 22}},
}};

void apply_preset(TerrainParams& params, const terrain::Frame& frame, bool on_heightmap) {
  const Params fields = describe(params);
  for (const PresetRow& row : kPresets) {
    const Param& param = *std::ranges::find(fields, row.name, &Param::name);
    const double usual = row.values[static_cast<std::size_t>(params.preset)];
    const double value =
        (on_heightmap ? row.on_heightmap.value_or(usual) : usual) *
        std::array{1.0F, frame.scale, frame.lift}[static_cast<std::size_t>(row.scaling)];
    if (auto* const* count = std::get_if<std::optional<int>*>(&param.field)) {
      **count = (*count)->value_or(static_cast<int>(value));
    } else {
      std::optional<double>& number = *std::get<std::optional<double>*>(param.field);
      number = number.value_or(value);
    }
  }
}

/// The nearest size that the engine takes or recommends.
Size size_for(Engine engine, Size size) {
  const auto nearest = [](int length, std::span<const int> lengths) {
    return std::ranges::min(lengths, {},
                            [&](int other) { return std::pair(std::abs(other - length), -other); });
  };
  const int side = std::max(size.width, size.height);
  switch (engine) {
    case Engine::kUnity: {
      const int length = nearest(side, std::array{33, 65, 129, 257, 513, 1025, 2049, 4097});
      return {length, length, 0};
    }
    case Engine::kUnreal: {
      static constexpr std::array kLengths{127, 253, 505, 1009, 2017, 4033, 8129};
      return {nearest(size.width, kLengths), nearest(size.height, kLengths), 0};
    }
    case Engine::kTerrain3d: {
      // Whole regions, of the usual size.
      constexpr int kRegion = 256;
      const auto whole = [](int length) {
        return std::max(1, (length + kRegion / 2) / kRegion) * kRegion;
      };
      return {whole(size.width), whole(size.height), 0};
    }
    default:
      return size;
  }
}

}  // namespace

Params describe(TerrainParams& params) {
  static constexpr auto kPresetNames = names("island", "archipelago", "highlands", "continent");
  static constexpr auto kEngines = names("any", "unity", "unreal", "terrain3d");
  static constexpr auto kOrders = names("phases", "interleaved");
  static constexpr auto kAtCoast = names("turn", "follow");
  constexpr double kWide = 1e6;
  constexpr double kHigh = 1e5;
  constexpr double kLeast = 0.01;
  return {
      {"preset", Choice(&params.preset, kPresetNames),
       "Gives every value below that has no default, scaled to the extent."},
      {"size", &params.size,
       "The points of the heightmap. Without it, those of the file to start from, or 513."},
      {"engine", Choice(&params.engine, kEngines),
       "Moves the size to the nearest that this engine takes."},
      {"extent", &params.extent,
       "The length of the map's longer side. Without it, that in a heightmap's range file, or "
       "4096.",
       "metres", 16, kWide},
      {"sea-level", &params.sea_level,
       "Without it, 0; or on a heightmap with --land, the level that gives that share.", "metres",
       -kHigh, kHigh},
      {"order", Choice(&params.order, kOrders),
       "Whether each kind of agent has its phase, or all work at once. Erosion and rivers come "
       "last."},
      {"land", &params.land, "The share of the map above sea level: the coastline agents' goal.",
       "", 0, 1},
      {"landmasses", &params.landmasses, "The places where land starts. They may grow together.",
       "", 1, 500},
      {"margin", &params.margin,
       "How hard land keeps off the map's edge. At 0, the sea lies to one side.", "", 0, 1},
      {"coast-agents", &params.coast.count,
       "Coastline agents split in two until there are this many.", "", 1, 1024},
      {"coast-budget", &params.coast.budget,
       "The actions of each. If they run out, the sea falls to meet the goal.", "", 0, 10'000},
      {"coast-width", &params.coast.width,
       "The land that one action raises. Less gives a more ragged coast.", "metres", kLeast, kWide},
      {"plains-height", &params.coast.height, "The height of the plains, well inland.", "metres", 0,
       kHigh},
      {"mountains", &params.mountains.count, "Mountain agents, each of which makes a range.", "", 0,
       200},
      {"mountain-budget", &params.mountains.budget,
       "The steps of each, about a sixth of its width long.", "", 0, 200},
      {"mountain-width", &params.mountains.width, "From foot to foot.", "metres", kLeast, kWide},
      {"mountain-height", &params.mountains.height,
       "The highest summit over the plains, before erosion.", "metres", kLeast, kHigh},
      {"foothills", &params.foothills, "The share of steps that send off a foothill.", "", 0, 1},
      {"at-coast", Choice(&params.at_coast, kAtCoast),
       "Whether a range turns from the sea or follows the coast."},
      {"hills", &params.hills.count, "Hill agents.", "", 0, 1000},
      {"hill-budget", &params.hills.budget, "The hills that each makes.", "", 0, 100},
      {"hill-width", &params.hills.width, "Of one hill.", "metres", kLeast, kWide},
      {"hill-height", &params.hills.height, "Of one hill.", "metres", 0, kHigh},
      {"beaches", &params.beaches.count, "Beach agents.", "", 0, 1000},
      {"beach-budget", &params.beaches.budget, "The steps of each along the shore.", "", 0, 100},
      {"beach-width", &params.beaches.width, "Of beach and shallows together.", "metres", kLeast,
       kWide},
      {"beach-limit", &params.beaches.height, "No beach is made under higher land.", "metres", 0,
       kHigh},
      {"smoothers", &params.smoothers.count, "Smoothing agents.", "", 0, 1000},
      {"smoothing-budget", &params.smoothers.budget, "The steps of each.", "", 0, 100},
      {"smoothing-width", &params.smoothers.width, "The land that one step evens out.", "metres",
       kLeast, kWide},
      {"hydraulic", &params.hydraulic,
       "Erosion by water, which cuts valleys and gullies. 0 is none.", "", 0, 1},
      {"thermal", &params.thermal, "Erosion by creep and rock slides. 0 is none.", "", 0, 1},
      {"talus", &params.talus, "The slope over which rock slides.", "degrees", 5, 85},
      {"lakes", &params.lakes, "The most lakes. Other hollows silt up.", "", 0, 200},
      {"rivers", &params.rivers,
       "Rivers, with tributaries. If it is given and there is no room for all, there is no result.",
       "", 0, 2000},
      {"river-length", &params.river_length, "The shortest river.", "metres", 0, kWide},
      {"river-width", &params.river_width, "The largest river at its mouth.", "metres", kLeast,
       kWide},
      {"river-top", &params.river_top,
       "The highest source, as a share of the way from the lowest land to the highest.", "", 0, 1},
      {"winding", &params.winding, "How far rivers swing from side to side on flat land.", "", 0,
       1},
      {"off-edge", &params.off_edge,
       "Let rivers leave by the map's edge, as on land without a sea."},
      {"snow-line", &params.snow_line, "For the surface weights and pictures.", "metres", -kHigh,
       kHigh},
  };
}

terrain::Frame terrain::resolve(TerrainParams& params, const TerrainStart& start) {
  constexpr int kUsualSide = 513;
  constexpr int kLeastSide = 8;
  constexpr std::uint64_t kMostPoints = std::uint64_t{8193} * 8193;
  check_params(params);
  const bool masked = start.mask.cells() > 0;
  const bool mapped = !start.heights.values.empty();
  if (masked && (mapped || params.land)) {
    fail("A coast mask decides where the land is, so it cannot go with {}.",
         mapped ? "a heightmap" : "--land");
  }
  if (mapped && params.land && params.sea_level) {
    fail("On a heightmap, --land and --sea-level both set the sea's level. Give one of them.");
  }
  Size& size = params.size;
  if (size.width == 0) {
    size = masked || mapped
               ? Size{static_cast<int>(masked ? start.mask.width() : start.heights.width),
                      static_cast<int>(masked ? start.mask.rows() : start.heights.height), 0}
               : Size{kUsualSide, 0, 0};
  }
  size = squared(size);
  if (size.depth != 0) {
    fail("--size {}: a heightmap has two lengths, as in 1025x513.", to_string(size));
  }
  size = size_for(params.engine, size);
  Frame frame{
      static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height), {}, 0, 0, 0};
  if (std::min(size.width, size.height) < kLeastSide ||
      std::uint64_t{frame.width} * frame.height > kMostPoints ||
      std::max(size.width, size.height) > 64 * std::min(size.width, size.height)) {
    fail(
        "--size {}: a heightmap has at least {} points a side, at most {} in all, and sides within "
        "64 times each other.",
        to_string(size), kLeastSide, kMostPoints);
  }
  params.extent = params.extent.value_or(4096);
  const double spacing = *params.extent / (std::max(size.width, size.height) - 1);
  const auto metres = [&](int points) { return static_cast<float>(spacing * (points - 1)); };
  frame.extent = {metres(size.width), metres(size.height)};
  const double scale = std::sqrt(double{frame.extent.x} * frame.extent.y) / 4096;
  frame.spacing = static_cast<float>(spacing);
  frame.scale = static_cast<float>(scale);
  // Real mountains do not grow as fast as the land under them.
  frame.lift = static_cast<float>(std::min(scale, std::sqrt(scale)));
  apply_preset(params, frame, mapped);
  // There is no keeping off the edge with most of the map to fill.
  params.margin =
      params.margin.value_or(0) *
      std::max(0.02F, smooth_step(0.9F, 0.5F, static_cast<float>(params.land.value_or(0))));
  return frame;
}

}  // namespace holm
