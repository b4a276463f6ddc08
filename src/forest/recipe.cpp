#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/forest_recipe.hpp"

namespace holm {
namespace {

constexpr double kHigh = 1e5;
constexpr double kFar = 1e9;
constexpr double kHeaviest = 1e9;

constexpr auto kShapes = names("round", "cone", "bush", "fern", "rock", "log");

}  // namespace

void check_plant_range(std::string_view key, std::span<const double> range) {
  check_range(range);
  if (range.size() == 1 && (key == "slope" || key == "altitude" || key == "moisture")) {
    fail("a limit is its least and its most, as in [0, {}].", range.front());
  }
}

std::string_view to_string(PlantShape shape) { return kShapes.at(static_cast<std::size_t>(shape)); }

Params describe(ForestParams& params) {
  return {
      {"chunk", &params.chunk,
       "A chunk's side. Counts are for one chunk, so a larger one thins the forest.", "metres", 4,
       500},
      {"world", &params.world,
       "The side of a square world around the origin, such as 6000, rounded up to whole chunks "
       "each way; or 0 for no bounds.",
       "metres", 0, kFar},
      {"area-size", &params.area_size, "About how wide an area is.", "metres", 10, kHigh},
      {"relief", &params.relief, "The height of the broad hills under all areas.", "metres", 0,
       1000},
      {"overlap", &params.overlap,
       "How far crowns may reach into each other, as a share of their radii.", "", 0, 1},
      {"sea-level", &params.sea_level,
       "Nothing grows under it. Without it, that in the heightmap's range file, or none.", "metres",
       -kHigh, kHigh},
      {"map-extent", &params.map_extent,
       "The longer side of the heightmap and masks. Without it, that in the range file, or the "
       "world's, or 6000.",
       "metres", 1, kFar},
  };
}

Params describe(ForestLayer& layer) {
  return {{"view", &layer.view, "It is streamed within this distance of a viewpoint.", "metres", 0,
           kHigh}};
}

Params describe(GroundKind& ground) {
  return {{"colour", &ground.colour, "As #rrggbb."},
          {"patch", &ground.patch, "About how wide its patches are.", "metres", 0.1, kHigh},
          {"octaves", &ground.octaves, "More make their edges more ragged.", "", 1, 8}};
}

Params describe(Variant& variant) {
  constexpr double kLeast = 0.001;
  return {
      {"weight", &variant.weight, "A variant's share of its kind.", "", 0, kHeaviest},
      {"shape", Choice(&variant.shape, kShapes),
       "Holm's own model, and the proportions of any size left out."},
      {"height", &variant.height,
       "A range. One draw picks all four sizes, so a tall plant is a wide one.", "metres", kLeast,
       500},
      {"crown-radius", &variant.crown_radius, "A range.", "metres", kLeast, 100},
      {"crown-base", &variant.crown_base, "A range: the height under which lower plants may stand.",
       "metres", 0, 500},
      {"trunk-radius", &variant.trunk_radius, "A range.", "metres", kLeast, 100},
      {"slope", &variant.slope, "The range of the ground's slope in which it grows.", "degrees", 0,
       90},
      {"altitude", &variant.altitude, "The same for the ground's height.", "metres", -kHigh, kHigh},
      {"moisture", &variant.moisture, "The same for moisture, from 0 to 1.", "", 0, 1},
      {"mask", &variant.mask, "It grows only where this mask is white."},
      {"avoid", &variant.avoid, "It does not grow where this mask is white."},
      {"clumping", &variant.clumping, "The share of the ground that its clumps leave to others.",
       "", 0, 0.95},
      {"clump-size", &variant.clump_size, "About how wide they are.", "metres", 0.1, kHigh},
      {"colour", &variant.colour, "Of Holm's own model, as #rrggbb."},
      {"bark", &variant.bark, "Of its trunk."},
      {"mesh", &variant.mesh, "A mesh file in its place, which is scaled to each plant's height."},
  };
}

Params describe(Stand& stand) {
  return {
      {"count", &stand.count, "The mean number of plants in a chunk, up to 20000.", "", 0, 20'000},
      {"evenness", &stand.evenness,
       "From plants that keep only their crowns apart at 0, to even gaps at 1.", "", 0, 1},
      {"clumping", &stand.clumping, "The share of the ground that its clumps leave bare.", "", 0,
       0.95},
      {"clump-size", &stand.clump_size, "About how wide they are.", "metres", 0.1, kHigh}};
}

Params describe(ForestArea& area) {
  return {{"weight", &area.weight, "Its share of the world.", "", 0, kHeaviest},
          {"hilliness", &area.hilliness, "The height of its own small hills.", "metres", 0, 100}};
}

Params describe(Footprint& footprint) {
  return {{"x", &footprint.x, "Of its middle.", "metres", -kFar, kFar},
          {"z", &footprint.z, "Of its middle.", "metres", -kFar, kFar},
          {"radius", &footprint.radius, "Of a disc, or around the rectangle.", "metres", 0, kFar},
          {"width", &footprint.width, "Of a rectangle, along x.", "metres", 0, kFar},
          {"depth", &footprint.depth, "Of a rectangle, along z.", "metres", 0, kFar}};
}

}  // namespace holm
