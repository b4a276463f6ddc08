#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"
#include "mesh/indexed.hpp"
#include "terrain/crews.hpp"
#include "terrain/erosion.hpp"
#include "terrain/params.hpp"
#include "terrain/sea.hpp"
#include "terrain/waters.hpp"

namespace holm {

using terrain::Frame;
using terrain::given;

struct TerrainGenerator::Plan {
  TerrainParams asked;
  TerrainParams params;
  Frame frame{};
  /// The heights of a mask or a heightmap, above sea level.
  std::shared_ptr<const Raster> start;
  /// Of the result's size, if the coast is to be that exactly.
  BitGrid mask;
  float roughness = 0;
  float sea_level = 0;
  bool on_heightmap = false;
};

namespace {

/// The sea bed before there is land. It falls away to the edges, or else to one side.
std::shared_ptr<const Raster> sea_bed(const TerrainParams& params, const Frame& frame,
                                      std::uint64_t seed) {
  constexpr std::size_t kPoints = 33;
  Random random(seed, 1);
  const Point seaward = random_direction(random);
  const float margin = given(params.margin);
  Raster bed(kPoints, kPoints);
  for (std::size_t y = 0; y < kPoints; ++y) {
    for (std::size_t x = 0; x < kPoints; ++x) {
      const Point place =
          Point{static_cast<float>(x), static_cast<float>(y)} * (2.0F / (kPoints - 1)) -
          Point{1, 1};
      const Point out{smooth_step(0.84F, 1.08F, std::abs(place.x)),
                      smooth_step(0.84F, 1.08F, std::abs(place.y))};
      const float depth = margin > 0 ? 70 * margin * length(out) : 5 * (1 + dot(place, seaward));
      bed.at(x, y) = -frame.lift * (12 + depth);
    }
  }
  return std::make_shared<const Raster>(std::move(bed));
}

/// Where `land` is not as the heights say, they move just past sea level.
void match_coast(Raster& heights, const BitGrid& land, float lift) {
  BitGrid wrong = above(heights, 0);
  std::ranges::transform(wrong.words(), land.words(), wrong.words().begin(), std::bit_xor());
  for (std::size_t y = 0; y < heights.height; ++y) {
    wrong.for_each_run(true, y, 0, [&](std::size_t first, std::size_t end) {
      for (float& height : heights.row(y).subspan(first, end - first)) {
        // What was furthest on the wrong side ends nearest to the level.
        height = (height > 0 ? -0.2F : 0.2F) * lift * lift / (lift + std::abs(height));
      }
    });
  }
}

/// The agents saw a coarser map, so the share can be a little off, most of all on a small one.
void meet_share(Raster& heights, double share, float lift) {
  BitGrid land = terrain::land_with_ponds(heights, 0);
  if (std::abs(land.share() - share) > (share > 0 && share < 1 ? 0.008 : 0)) {
    const float level = terrain::level_for(heights, share);
    std::ranges::transform(heights.values, heights.values.begin(),
                           [&](float height) { return height - level; });
    land = terrain::land_with_ponds(heights, 0);
  }
  match_coast(heights, land, lift);
}

/// Fills the sea, keeps every point clear of its level, and moves all to that level.
void finish(Terrain& terrain, float sea_level) {
  const auto [lowest, highest] = range_of(terrain.heights);
  const float clear = std::max({(highest - lowest) / 60000, std::abs(sea_level) * 1e-6F, 1e-6F});
  float* const water = terrain.water.values.data();
  float* const heights = terrain.heights.values.data();
  for (std::size_t point = 0; point < terrain.heights.values.size(); ++point) {
    const float height =
        heights[point] > 0 ? std::max(heights[point], clear) : std::min(heights[point], -clear);
    water[point] = std::max(water[point], -height);
    heights[point] = height + sea_level;
  }
  for (River& river : terrain.rivers) {
    std::ranges::transform(river.surface, river.surface.begin(),
                           [&](float level) { return level + sea_level; });
  }
  for (Lake& lake : terrain.lakes) {
    lake.surface += sea_level;
  }
  terrain.sea_level = sea_level;
  std::tie(terrain.min_height, terrain.max_height) = range_of(terrain.heights);
}

std::string no_room(const Terrain& terrain, const TerrainParams& asked, double land) {
  std::string advice = "Ask for fewer, or for a higher --river-top, more land or a larger --size";
  if (land >= 1 && !asked.off_edge) {
    advice = "There is no sea for them to reach. Pass --off-edge, or less --land";
  } else if (asked.river_length) {
    advice = "Ask for fewer, or lower --river-length";
  }
  return fmt::format(
      "There is room for {} of the {} rivers, on land that is {:.1f}% of {}x{} points. {}.",
      terrain.rivers.size(), asked.rivers.value_or(0), 100 * land, terrain.heights.width,
      terrain.heights.height, advice);
}

/// The length of the coast, and of the part of it that is gentle enough to be a beach.
std::array<double, 2> shore_lengths(const Terrain& terrain) {
  constexpr float kSteepestBeach = 0.1F;
  const Raster& heights = terrain.heights;
  const BitGrid land = above(heights, terrain.sea_level);
  std::array<double, 2> lengths{};
  const auto cross = [&](std::size_t x, std::size_t y) {
    const Vec3 normal = normal_at(heights, terrain.spacing, x, y);
    // A line at any angle crosses 4 / pi edges of the grid for each step of its length.
    const double length = terrain.spacing * std::numbers::pi / 4;
    lengths[0] += length;
    lengths[1] +=
        normal.x * normal.x + normal.z * normal.z < kSteepestBeach * kSteepestBeach ? length : 0;
  };
  for (std::size_t y = 0; y < land.rows(); ++y) {
    land.for_each_run(true, y, 0, [&](std::size_t first, std::size_t end) {
      if (first > 0) {
        cross(first, y);
      }
      if (end < land.width()) {
        cross(end - 1, y);
      }
    });
    for (std::size_t word = 0; y > 0 && word < land.row(y).size(); ++word) {
      for (auto bits = land.row(y)[word] ^ land.row(y - 1)[word]; bits != 0; bits &= bits - 1) {
        const std::size_t x =
            word * BitGrid::kWordBits + static_cast<std::size_t>(std::countr_zero(bits));
        cross(x, land.at(x, y) ? y : y - 1);
      }
    }
  }
  return lengths;
}

void add_metrics(Terrain& terrain, double land, std::uint64_t actions) {
  double river_length = 0;
  for (const River& river : terrain.rivers) {
    for (std::size_t index = 1; index < river.path.size(); ++index) {
      const bool straight = river.path[index][0] == river.path[index - 1][0] ||
                            river.path[index][1] == river.path[index - 1][1];
      river_length += terrain.spacing * (straight ? 1 : std::numbers::sqrt2);
    }
  }
  const auto [coast, beach] = shore_lengths(terrain);
  terrain.metrics = {{"land", land},
                     {"coast_length", coast},
                     {"beach_length", beach},
                     {"min_height", terrain.min_height},
                     {"max_height", terrain.max_height},
                     {"sea_level", terrain.sea_level},
                     {"rivers", static_cast<double>(terrain.rivers.size())},
                     {"river_length", river_length},
                     {"lakes", static_cast<double>(terrain.lakes.size())},
                     {"actions", static_cast<double>(actions)}};
}

}  // namespace

std::uint64_t hash(const Terrain& terrain) {
  std::uint64_t combined =
      hash_of(terrain.water.values, hash_of(terrain.heights.values, terrain.heights.width));
  for (const River& river : terrain.rivers) {
    combined = hash_of(river.path, combined);
  }
  return combined;
}

TerrainGenerator::TerrainGenerator(const TerrainParams& params, TerrainStart start) {
  Plan plan{params, params, {}, {}, {}};
  plan.frame = terrain::resolve(plan.params, start);
  const Frame& frame = plan.frame;
  plan.sea_level = given(params.sea_level);
  plan.on_heightmap = !start.heights.values.empty();
  if (plan.on_heightmap) {
    if (!std::ranges::all_of(start.heights.values,
                             [](float height) { return std::abs(height) < 1e6F; })) {
      fail("The heightmap has a height that is not a number, or is over 1,000 km.");
    }
    Raster heights = resampled(start.heights, frame.width, frame.height);
    plan.sea_level =
        params.land ? terrain::level_for(heights, *params.land, false) : plan.sea_level;
    std::ranges::transform(heights.values, heights.values.begin(),
                           [&](float height) { return height - plan.sea_level; });
    if (const double share = above(heights, 0).share();
        params.land && std::abs(share - *params.land) > 0.02) {
      fail(
          "--land {} cannot be met: the heightmap is flat at that level, and the nearest is "
          "{:.3f}.",
          *params.land, share);
    }
    plan.start = std::make_shared<const Raster>(std::move(heights));
  } else if (start.mask.cells() > 0) {
    // A mask that is enlarged gets a rough coast within a pixel of its own, in place of steps.
    const float pixel =
        frame.spacing * static_cast<float>(frame.width) / static_cast<float>(start.mask.width());
    const float fall = 0.1F * frame.lift / frame.scale * pixel;
    Raster heights = blurred(terrain::shore_distances(start.mask), 1);
    std::ranges::transform(heights.values, heights.values.begin(),
                           [&](float pixels) { return pixels * fall; });
    plan.start = std::make_shared<const Raster>(std::move(heights));
    plan.roughness = 0.8F * fall;
    if (start.mask.width() == frame.width && start.mask.rows() == frame.height) {
      plan.mask = std::move(start.mask);
    }
    crews.push_back(terrain::settling_crew(plan.params));
  } else {
    plan.roughness = 10 * frame.lift;
    crews.push_back(terrain::coastline_crew(plan.params));
  }
  for (const auto crew :
       {terrain::mountain_crew, terrain::hill_crew, terrain::beach_crew, terrain::smoothing_crew}) {
    crews.push_back(crew(plan.params));
  }
  plan_ = std::make_shared<const Plan>(std::move(plan));
}

const TerrainParams& TerrainGenerator::params() const { return plan_->params; }

Terrain TerrainGenerator::generate(std::uint64_t seed, const Control& control,
                                   const Observer& observer) const {
  const TerrainParams& params = plan_->params;
  const Frame& frame = plan_->frame;
  Terrain terrain;
  terrain.seed = seed;
  terrain.spacing = frame.spacing;
  const auto stopped_at = [&](double share) {
    control.report(share);
    terrain.status = control.cancelled() ? Status::kCancelled : Status::kSolved;
    return terrain.status == Status::kCancelled;
  };

  Land land({seed, frame.extent, frame.scale, frame.lift,
             plan_->start ? plan_->start : sea_bed(params, frame, seed), plan_->roughness});
  const std::uint64_t actions =
      terrain::run_crews(crews, params.order, land, seed, control, observer);
  terrain.heights = land.heights(frame.width, frame.height, control);
  if (plan_->mask.cells() > 0) {
    match_coast(terrain.heights, plan_->mask, frame.lift);
  } else if (!plan_->start) {
    meet_share(terrain.heights, params.land.value_or(0), frame.lift);
  }
  if (stopped_at(0.2)) {
    return terrain;
  }

  const auto [cosine, sine] = cos_and_sin(static_cast<float>(params.talus));
  terrain::erode(terrain.heights,
                 {given(params.hydraulic), given(params.thermal), sine / cosine, frame.spacing,
                  64 * frame.scale},
                 seed, control);
  if (stopped_at(0.8)) {
    return terrain;
  }

  terrain.water = Raster(frame.width, frame.height);
  const int lakes = params.lakes.value_or(0);
  const int rivers = params.rivers.value_or(0);
  if (lakes > 0 || rivers > 0) {
    terrain::dig_hollows(terrain, land, plan_->on_heightmap ? 0 : lakes);
    const terrain::Basins basins =
        terrain::make_lakes(terrain, lakes, frame.lift, plan_->on_heightmap);
    const auto [lowest, highest] = range_of(basins.heights);
    const terrain::RiverPlan plan{
        rivers,
        given(params.river_length),
        given(params.river_width),
        mix(std::max(0.0F, lowest), highest, static_cast<float>(params.river_top)),
        static_cast<float>(params.winding),
        params.off_edge || (lowest > 0 && !plan_->asked.rivers),
        plan_->asked.rivers && !plan_->asked.river_length};
    terrain::cut_rivers(terrain, terrain::trace_rivers(terrain, basins, plan));
  }
  const double land_share = above(terrain.heights, 0).share();
  finish(terrain, plan_->sea_level);
  const float high = plan_->on_heightmap ? mix(std::max(terrain.min_height, terrain.sea_level),
                                               terrain.max_height, 0.6F)
                                         : -HUGE_VALF;
  terrain.snow_line = params.snow_line ? given(params.snow_line)
                                       : std::max(high, terrain.sea_level + 400 * frame.lift);
  add_metrics(terrain, land_share, actions);
  if (!stopped_at(1) && std::cmp_less(terrain.rivers.size(), plan_->asked.rivers.value_or(0))) {
    terrain.status = Status::kGaveUp;
    terrain.explanation = no_room(terrain, plan_->asked, land_share);
  }
  return terrain;
}

}  // namespace holm
