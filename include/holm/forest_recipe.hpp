#pragma once

// What a forest is made of. The tables refer to each other by name, and `origin` says where each
// was written, for messages. A range is its least and its most, or one number for both.

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "holm/bit_grid.hpp"
#include "holm/params.hpp"
#include "holm/raster.hpp"

namespace holm {

struct ForestParams {
  double chunk = 50;
  double world = 0;
  double area_size = 140;
  double relief = 14;
  double overlap = 0;
  std::optional<double> sea_level;
  std::optional<double> map_extent;
};

/// A name with its weight.
struct Share {
  std::string name;
  double weight = 1;
  std::string origin{};
};

struct ForestLayer {
  std::string name;
  double view = 200;
};

struct GroundKind {
  std::string name;
  std::string colour = "#6b7d45";
  double patch = 8;
  int octaves = 4;
  std::string origin{};
};

enum class PlantShape : std::uint8_t { kRound, kCone, kBush, kFern, kRock, kLog };

std::string_view to_string(PlantShape shape);

using Property = std::variant<bool, double, std::string>;

/// One form of a kind of plant. A kind is all the variants that name it.
struct Variant {
  std::string kind;
  std::string name;
  double weight = 1;
  PlantShape shape = PlantShape::kRound;
  std::vector<double> height{8, 12};
  std::vector<double> crown_radius{};
  std::vector<double> crown_base{};
  std::vector<double> trunk_radius{};
  std::vector<double> slope{};
  std::vector<double> altitude{};
  std::vector<double> moisture{};
  std::string mask{};
  std::string avoid{};
  double clumping = 0;
  double clump_size = 16;
  std::string colour = "#5c8a3c";
  std::string bark = "#6b5540";
  std::string mesh{};
  std::map<std::string, Property> properties{};
  std::string origin{};
};

/// What fills one layer of an area.
struct Stand {
  std::string name;
  double count = 0;
  std::vector<Share> kinds{};
  double evenness = 1;
  double clumping = 0;
  double clump_size = 16;
  std::string origin{};
};

struct ForestArea {
  struct Filling {
    std::string layer;
    std::string stand;
    std::string origin{};
  };

  std::string name;
  double weight = 1;
  double hilliness = 2;
  std::vector<Share> ground{};
  std::vector<Filling> layers{};
  std::string origin{};
};

/// A rectangle, a disc, or a rectangle with round corners, in which no crown is left.
struct Footprint {
  double x = 0;
  double z = 0;
  double radius = 0;
  double width = 0;
  double depth = 0;
};

struct ForestRecipe {
  ForestParams params;
  /// The tallest first.
  std::vector<ForestLayer> layers;
  std::vector<GroundKind> grounds;
  std::vector<Variant> variants;
  std::vector<Stand> stands;
  std::vector<ForestArea> areas;
  std::vector<Footprint> footprints;
  /// Maps have their middle at the origin and their longer side `map_extent` long. Beyond its edge,
  /// a map goes on as it is there. Heights in metres, and moisture from 0 to 1, replace the noise.
  Raster heights;
  Raster moisture;
  std::map<std::string, BitGrid> masks;
  /// Nothing grows where this is on. Optional.
  BitGrid avoid;
  /// What the user should know of how it was read.
  std::vector<std::string> notes;
};

/// As `check_range`; but a limit needs both its ends, since no ground has one exact slope.
void check_plant_range(std::string_view key, std::span<const double> range);

Params describe(ForestParams& params);
Params describe(ForestLayer& layer);
Params describe(GroundKind& ground);
Params describe(Variant& variant);
Params describe(Stand& stand);
Params describe(ForestArea& area);
Params describe(Footprint& footprint);

}  // namespace holm
