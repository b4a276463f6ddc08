#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holm/bit_grid.hpp"
#include "holm/land.hpp"
#include "holm/params.hpp"
#include "holm/result.hpp"
#include "holm/scene.hpp"

namespace holm {

enum class TerrainPreset : std::uint8_t { kIsland, kArchipelago, kHighlands, kContinent };
enum class Engine : std::uint8_t { kAny, kUnity, kUnreal, kTerrain3d };
enum class AgentOrder : std::uint8_t { kPhases, kInterleaved };
enum class AtCoast : std::uint8_t { kTurn, kFollow };

/// What is left unset comes from the preset, scaled to the map's extent.
struct TerrainParams {
  /// What most crews take.
  struct Agents {
    std::optional<int> count;
    std::optional<int> budget;
    std::optional<double> width;
    std::optional<double> height;
  };

  TerrainPreset preset = TerrainPreset::kIsland;
  Size size;
  Engine engine = Engine::kAny;
  std::optional<double> extent;
  std::optional<double> sea_level;
  AgentOrder order = AgentOrder::kPhases;

  std::optional<double> land;
  std::optional<int> landmasses;
  std::optional<double> margin;
  Agents coast;
  Agents beaches;
  Agents mountains;
  std::optional<double> foothills;
  AtCoast at_coast = AtCoast::kTurn;
  Agents hills;
  Agents smoothers;

  std::optional<double> hydraulic;
  std::optional<double> thermal;
  double talus = 40;

  std::optional<int> lakes;
  std::optional<int> rivers;
  std::optional<double> river_length;
  std::optional<double> river_width;
  double river_top = 0.7;
  double winding = 0.5;
  bool off_edge = false;
  std::optional<double> snow_line;
};

Params describe(TerrainParams& params);

/// What to start from in place of open sea: at most one of these, of any size.
struct TerrainStart {
  /// The land, which takes the place of the coastline agents.
  BitGrid mask;
  /// In metres. No agents but those of rivers work on it, unless their counts are given.
  Raster heights;
};

struct River {
  /// Points of the rasters, from the source. Each touches the one before by a side or a corner and
  /// is no higher. The last is in the sea or on an earlier river, or with `off_edge` on the edge.
  std::vector<std::array<std::uint32_t, 2>> path;
  /// In metres, at each point.
  std::vector<float> widths;
  std::vector<float> surface;
  /// The river that it joins.
  std::optional<std::size_t> joins;
};

struct Lake {
  /// Its deepest point.
  std::array<std::uint32_t, 2> at;
  float surface;
  /// In square metres.
  float area;
};

struct Terrain {
  /// `kSolved`, `kGaveUp` if there is no room for the rivers, or `kCancelled`.
  Status status = Status::kRunning;
  std::string explanation;
  std::vector<Metric> metrics;
  std::uint64_t seed = 0;
  /// Metres from one point to the next.
  float spacing = 1;
  float sea_level = 0;
  float snow_line = 0;
  float min_height = 0;
  float max_height = 0;
  /// Of the ground, in metres. No point is so near sea level that 16 bits put it on the other side.
  Raster heights;
  /// The depth of sea, lakes and rivers, in metres.
  Raster water;
  std::vector<River> rivers;
  std::vector<Lake> lakes;
};

std::uint64_t hash(const Terrain& terrain);

/// y is up, as in `Scene`.
RasterOf<Vec3> normals_of(const Terrain& terrain);
/// In degrees.
Raster slopes_of(const Terrain& terrain);
/// From 0 to 1.
Raster moisture_of(const Terrain& terrain);
/// The shares of sand, grass, rock and snow, which sum to 255.
RasterOf<std::array<std::uint8_t, 4>> surfaces_of(const Terrain& terrain);

/// It can be used from any number of threads at once.
class TerrainGenerator {
 public:
  /// Called after each action, with the crew's name and the agent that took it.
  using Observer = std::function<void(const Land&, const Crew&, const Agent&)>;

  /// Throws `Error` for parameters that cannot work.
  explicit TerrainGenerator(const TerrainParams& params = {}, TerrainStart start = {});

  /// In the order of their phases. Add, remove or change some before generating.
  std::vector<Crew> crews;

  [[nodiscard]] Terrain generate(std::uint64_t seed, const Control& control = {},
                                 const Observer& observer = {}) const;

  /// With the preset's values and the size filled in.
  [[nodiscard]] const TerrainParams& params() const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

}  // namespace holm
