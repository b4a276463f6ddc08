#include "holm/forest.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "forest/areas.hpp"
#include "forest/site.hpp"
#include "holm/random.hpp"

namespace holm {
namespace {

using forest::Millimetres;
using forest::Plan;
using forest::Site;
using forest::Sown;

void clear(std::span<const Footprint> footprints, std::vector<Plant>& plants) {
  for (const Footprint& footprint : footprints) {
    std::erase_if(plants, [&](const Plant& plant) {
      const double east = std::max(0.0, std::abs(plant.x - footprint.x) - footprint.width / 2);
      const double south = std::max(0.0, std::abs(plant.z - footprint.z) - footprint.depth / 2);
      const double reach = footprint.radius + plant.crown_radius;
      return east * east + south * south < reach * reach;
    });
  }
}

/// The plants of the layers from `first` up to `end`, for each chunk of the range.
std::vector<std::vector<Plant>> plants_by_chunk(const Plan& plan, std::uint64_t seed,
                                                const ChunkRange& range, std::size_t first,
                                                std::size_t end) {
  Site site(plan, seed);
  const forest::Box box = plan.box_of(range);
  // The lowest first, since it needs the others over a wider box.
  for (std::size_t layer = end; layer-- > first;) {
    site.plants(layer, box);
  }
  std::vector<std::vector<Plant>> chunks(static_cast<std::size_t>(range.count()));
  std::vector<std::vector<const Sown*>> sorted(chunks.size());
  for (std::size_t layer = first; layer < end; ++layer) {
    for (const Sown& sown : site.plants(layer, box)) {
      if (box.contains(sown.x, sown.z)) {
        sorted[static_cast<std::size_t>((sown.z - box.top) / plan.chunk * range.columns() +
                                        (sown.x - box.left) / plan.chunk)]
            .push_back(&sown);
      }
    }
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
      chunks[chunk].reserve(chunks[chunk].size() + sorted[chunk].size());
      for (const Sown* const sown : sorted[chunk]) {
        const auto [trunk, crown, base, height] = sown->sizes;
        const auto yaw = static_cast<float>(Random(sown->key).below(3600)) / 10;
        chunks[chunk].push_back({sown->key >> 1U, static_cast<double>(sown->x) / 1000,
                                 static_cast<double>(sown->z) / 1000,
                                 site.footing(sown->x, sown->z).height, yaw, trunk / 1000,
                                 crown / 1000, base / 1000, height / 1000,
                                 static_cast<std::uint16_t>(layer), sown->area, sown->variant});
      }
      sorted[chunk].clear();
    }
  }
  for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
    chunks[chunk].resize(plan.bounds.contains(range.at(static_cast<std::int64_t>(chunk)))
                             ? chunks[chunk].size()
                             : 0);
    clear(plan.recipe.footprints, chunks[chunk]);
  }
  return chunks;
}

/// The mean number of plants in a chunk.
double mean_count(const Plan& plan) {
  double count = 0;
  for (const std::vector<forest::Planting>& layer : plan.plantings) {
    for (std::size_t area = 0; area < layer.size(); ++area) {
      count +=
          layer[area].count * (plan.area_ends[area] - (area > 0 ? plan.area_ends[area - 1] : 0));
    }
  }
  return count;
}

}  // namespace

std::uint64_t hash(std::span<const Plant> plants) {
  static_assert(sizeof(Plant) == 56, "It must have no padding");
  return hash_of(plants);
}

void ForestEdits::apply(std::vector<Plant>& plants) const {
  std::erase_if(plants, [&](const Plant& plant) { return removed.contains(plant.id); });
  clear(footprints, plants);
}

Forest::Forest(ForestRecipe recipe, const Control& control) {
  const auto plan = std::make_shared<Plan>();
  plan->recipe = std::move(recipe);
  forest::compile(*plan);
  forest::calibrate(*plan, control);
  plan_ = plan;
}

const ForestRecipe& Forest::recipe() const { return plan_->recipe; }
const std::vector<std::string>& Forest::notes() const { return plan_->notes; }
ChunkRange Forest::bounds() const { return plan_->bounds; }

ChunkKey Forest::chunk_at(Spot spot) const {
  const auto index = [&](double metres) {
    return static_cast<std::int32_t>(divide_down(std::llround(metres * 1000), plan_->chunk));
  };
  return {index(spot.x), index(spot.z)};
}

float Forest::height_at(std::uint64_t seed, Spot spot) const {
  return Site(*plan_, seed)
      .footing(std::llround(spot.x * 1000), std::llround(spot.z * 1000))
      .height;
}

ChunkGround Forest::ground(std::uint64_t seed, ChunkKey chunk) const {
  const forest::Relief relief(*plan_, seed, chunk);
  ChunkGround ground{relief.mesh(), relief.moisture(), {}, {}};
  forest::paint_ground(*plan_, seed, chunk, ground);
  return ground;
}

std::vector<double> Forest::area_shares(std::uint64_t seed, ChunkKey chunk) const {
  constexpr std::int64_t kSteps = forest::kAreaSteps;
  const RasterOf<std::uint8_t> areas =
      forest::AreaMap(*plan_, seed, chunk.x * kSteps, chunk.z * kSteps, kSteps + 1, kSteps + 1)
          .nearest();
  // The points on the edges are shared with the neighbours.
  const auto part = [](std::size_t point) { return (point % kSteps == 0 ? 0.5 : 1) / kSteps; };
  std::vector<double> shares(plan_->area_ends.size());
  for (std::size_t point = 0; point < areas.values.size(); ++point) {
    shares[areas.values[point]] += part(point % areas.width) * part(point / areas.width);
  }
  return shares;
}

std::vector<Plant> Forest::plants(std::uint64_t seed, ChunkKey chunk, std::size_t layer) const {
  if (layer >= plan_->plantings.size()) {
    fail("The forest has no layer {}.", layer);
  }
  return std::move(plants_by_chunk(*plan_, seed, {chunk, chunk}, layer, layer + 1).front());
}

std::vector<Plant> Forest::plants(std::uint64_t seed, const ChunkRange& range,
                                  const Control& control) const {
  constexpr double kMostPlants = 3e7;
  constexpr double kMostChunks = 4e6;
  const double count = mean_count(*plan_);
  const double chunks = static_cast<double>(range.columns()) * static_cast<double>(range.rows());
  if (range.columns() < 1 || range.rows() < 1 || chunks > kMostChunks ||
      chunks * count > kMostPlants) {
    fail(
        "{}x{} chunks of about {:.0f} plants are past the limit of {:.0f} chunks or {:.0f} plants "
        "at once. Make them in parts.",
        range.columns(), range.rows(), count, kMostChunks, kMostPlants);
  }
  // Blocks share their margins, and are still small enough for the cache.
  const auto side =
      static_cast<std::int32_t>(std::clamp(std::sqrt(36'000 / (count + 1)), 1.0, 16.0));
  const ChunkRange blocks{{},
                          {static_cast<std::int32_t>((range.columns() - 1) / side),
                           static_cast<std::int32_t>((range.rows() - 1) / side)}};
  std::vector<Plant> plants;
  plants.reserve(static_cast<std::size_t>(1.1 * chunks * count));
  std::vector<std::vector<Plant>> band(static_cast<std::size_t>(range.columns() * side));
  run_in_order(
      static_cast<std::uint64_t>(blocks.count()), control.threads,
      [&](std::uint64_t number) -> Sequel {
        if (control.cancelled()) {
          return {};
        }
        const ChunkKey block = blocks.at(static_cast<std::int64_t>(number));
        const ChunkKey first{range.first.x + block.x * side, range.first.z + block.z * side};
        const ChunkRange part{first,
                              {first.x + std::min(side - 1, range.last.x - first.x),
                               first.z + std::min(side - 1, range.last.z - first.z)}};
        return [&, part, number,
                made = plants_by_chunk(*plan_, seed, part, 0, plan_->plantings.size())]() mutable {
          const ChunkRange strip{{range.first.x, part.first.z}, {range.last.x, part.last.z}};
          for (std::int64_t index = 0; index < part.count(); ++index) {
            band[static_cast<std::size_t>(strip.index_of(part.at(index)))] =
                std::move(made[static_cast<std::size_t>(index)]);
          }
          for (std::vector<Plant>& chunk :
               std::span(band).first(part.last.x == range.last.x ? band.size() : 0)) {
            plants.insert(plants.end(), chunk.begin(), chunk.end());
            chunk = {};
          }
          control.report(static_cast<double>(number + 1) / static_cast<double>(blocks.count()));
        };
      });
  return plants;
}

StreamSource Forest::source(std::uint64_t seed) const {
  StreamSource source{recipe().params.chunk,
                      bounds(),
                      {0},
                      [forest = *this, seed](ChunkKey chunk, std::size_t stage) {
                        return stage == 0 ? std::any(forest.ground(seed, chunk))
                                          : std::any(forest.plants(seed, chunk, stage - 1));
                      }};
  for (const ForestLayer& layer : recipe().layers) {
    source.views.push_back(layer.view);
  }
  return source;
}

}  // namespace holm
