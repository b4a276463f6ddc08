// From above, a crown is a lumpy dome or a ribbed cone in a map of heights, which then casts its
// own shadows. That is quick for millions of plants.

#include "render/forest_picture.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "field/image_ops.hpp"
#include "field/raster_ops.hpp"
#include "holm/noise.hpp"
#include "render/shading.hpp"

namespace holm {
namespace {

/// Samples along each side of a pixel.
constexpr std::size_t kSide = 2;

class Overhead {
 public:
  Overhead(const BakedForest& baked, std::size_t width, std::size_t height)
      : baked_(&baked),
        side_(baked.forest.recipe().params.chunk),
        spacing_(side_ * static_cast<double>(baked.range.columns()) / static_cast<double>(width)),
        heights_(width, height),
        colours_(width, height),
        lumps_(width, height) {
    fill_with_noise(lumps_, {baked.seed, 2.4, 2, 1, 0.6F}, 0, 0, spacing_);
  }

  void lay_ground(const Control& control) {
    const ChunkRange& range = baked_->range;
    run_each(static_cast<std::size_t>(range.count()), control.threads, [&](std::size_t number) {
      const auto span_of = [&](std::int64_t chunk, std::int64_t chunks, std::size_t length) {
        const auto edge = [&](std::int64_t at) {
          return static_cast<std::size_t>(at * static_cast<std::int64_t>(length) / chunks);
        };
        return std::pair(edge(chunk), edge(chunk + 1));
      };
      const auto index = static_cast<std::int64_t>(number);
      const auto [left, right] = span_of(index % range.columns(), range.columns(), heights_.width);
      const auto [top, bottom] = span_of(index / range.columns(), range.rows(), heights_.height);
      if (left < right && top < bottom && !control.cancelled()) {
        lay_chunk(baked_->forest.ground(baked_->seed, range.at(index)), left, top, right - left,
                  bottom - top);
      }
    });
  }

  void add(const Plant& plant, PlantShape shape, Vec3 colour) {
    const auto x = static_cast<float>((plant.x - baked_->range.first.x * side_) / spacing_ - 0.5);
    const auto y = static_cast<float>((plant.z - baked_->range.first.z * side_) / spacing_ - 0.5);
    const float radius = plant.crown_radius / static_cast<float>(spacing_);
    const auto [cosine, sine] = cos_and_sin(plant.yaw);
    colour = colour * (0.85F + 0.3F * static_cast<float>(plant.id % 64) / 64);
    const auto [top, bottom] = points_between(y - radius, y + radius, heights_.height);
    const auto [left, right] = points_between(x - radius, x + radius, heights_.width);
    for (std::size_t row = top; row < bottom; ++row) {
      for (std::size_t column = left; column < right; ++column) {
        const float east = (static_cast<float>(column) - x) / radius;
        const float south = (static_cast<float>(row) - y) / radius;
        const float rise = rise_of(shape, east * cosine - south * sine,
                                   east * sine + south * cosine, lumps_.at(column, row));
        const float depth = std::min(plant.height - plant.crown_base, 1.7F * plant.crown_radius);
        if (const float height = plant.y + plant.height - (1 - rise) * depth;
            rise > 0 && height > heights_.at(column, row)) {
          heights_.at(column, row) = height;
          colours_.at(column, row) = colour * (0.78F + 0.36F * rise);
        }
      }
    }
  }

  [[nodiscard]] Image lit() const {
    const auto spacing = static_cast<float>(spacing_);
    const Raster shadows = blurred(shadow_depths(heights_, 4 * spacing, -HUGE_VALF), 1);
    Image image{heights_.width / kSide, heights_.height / kSide, {}};
    image.pixels.reserve(image.width * image.height);
    for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
      Vec3 sum;
      for (std::size_t sample = 0; sample < kSide * kSide; ++sample) {
        const std::size_t x = pixel % image.width * kSide + sample % kSide;
        const std::size_t y = pixel / image.width * kSide + sample / kSide;
        const Vec3 normal = unit(normal_at(heights_, spacing, x, y) + Vec3{0, 0.7F, 0});
        sum = sum + tinted(colours_.at(x, y),
                           map_light(normal, 0.75F * smooth_step(0, 3, shadows.at(x, y)), 1.15F));
      }
      image.pixels.push_back(opaque(sum * (1.0F / (kSide * kSide))));
    }
    return image;
  }

 private:
  /// From 0 at the rim to 1 at the top, at a place in a crown of radius 1.
  static float rise_of(PlantShape shape, float x, float y, float lump) {
    const float square = x * x + y * y;
    if (shape == PlantShape::kLog) {
      return std::abs(x) < 0.95F ? 1 - 40 * y * y : 0;
    }
    if (shape == PlantShape::kCone || shape == PlantShape::kFern) {
      // The cosine of eight times the angle.
      const float twice = (x * x - y * y) / std::max(square, 1e-6F);
      const float rib = 1 - 8 * twice * twice * (1 - twice * twice);
      return 1 - std::sqrt(square) * (1.1F - 0.1F * rib);
    }
    const float dome = 1 - square * (1.12F - 0.3F * lump);
    return dome > 0 ? std::sqrt(dome) * (0.9F + 0.2F * lump) : 0;
  }

  void lay_chunk(const ChunkGround& ground, std::size_t left, std::size_t top, std::size_t width,
                 std::size_t height) {
    Raster vertices = ground.moisture;
    std::ranges::transform(ground.mesh.vertices, vertices.values.begin(),
                           [](const Vertex& vertex) { return vertex.position.y; });
    const Image& texture = ground.texture;
    const auto sea_level =
        static_cast<float>(baked_->forest.recipe().params.sea_level.value_or(-1e9));
    for (std::size_t y = 0; y < height; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        const float east = (static_cast<float>(x) + 0.5F) / static_cast<float>(width);
        const float south = (static_cast<float>(y) + 0.5F) / static_cast<float>(height);
        const auto texel = [&](float share) {
          return static_cast<std::size_t>(
              std::lround(share * static_cast<float>(texture.width - 1)));
        };
        const auto last = static_cast<float>(vertices.width - 1);
        heights_.at(left + x, top + y) = sample(vertices, east * last, south * last);
        const float depth = std::max(0.0F, sea_level - heights_.at(left + x, top + y));
        colours_.at(left + x, top + y) =
            mix(linear(texture.pixels[texel(south) * texture.width + texel(east)]),
                linear(kForestSea), depth / (depth + 0.15F));
        heights_.at(left + x, top + y) += depth;
      }
    }
  }

  const BakedForest* baked_;
  double side_;
  double spacing_;
  Raster heights_;
  RasterOf<Vec3> colours_;
  Raster lumps_;
};

/// With `side` pixels along the longer side.
std::pair<std::size_t, std::size_t> fitted(double width, double depth, std::size_t side) {
  const auto pixels = [&](double length) {
    return static_cast<std::size_t>(
        std::max(1.0, std::round(static_cast<double>(side) * length / std::max(width, depth))));
  };
  return {pixels(width), pixels(depth)};
}

}  // namespace

Image draw_forest(const BakedForest& baked, std::size_t side, bool with_plants,
                  const Control& control) {
  const auto [width, height] = fitted(static_cast<double>(baked.range.columns()),
                                      static_cast<double>(baked.range.rows()), side);
  Overhead overhead(baked, width * kSide, height * kSide);
  overhead.lay_ground(control);
  const std::vector<Variant>& variants = baked.forest.recipe().variants;
  std::vector<Vec3> colours(variants.size());
  std::ranges::transform(variants, colours.begin(), [](const Variant& variant) {
    return linear(parse_colour(variant.shape == PlantShape::kLog ? variant.bark : variant.colour));
  });
  for (const Plant& plant : std::span(baked.plants).first(with_plants ? baked.plants.size() : 0)) {
    overhead.add(plant, variants[plant.variant].shape, colours[plant.variant]);
  }
  return overhead.lit();
}

Image draw_spots(std::span<const Spot> spots, const ScatterParams& params,
                 const ScatterInputs& inputs, std::size_t side) {
  const auto [corner, far] = scatter_area(params, inputs);
  const auto [width, height] = fitted(far.x - corner.x, far.z - corner.z, side);
  Image image{width, height, std::vector(width * height, Rgba{255, 255, 255, 255})};
  const BitGrid& mask = inputs.mask;
  for (std::size_t pixel = 0; pixel < image.pixels.size() && mask.cells() > 0; ++pixel) {
    if (!mask.at(pixel % width * mask.width() / width, pixel / width * mask.rows() / height)) {
      image.pixels[pixel] = {214, 222, 230, 255};
    }
  }
  const double scale = static_cast<double>(side) / std::max(far.x - corner.x, far.z - corner.z);
  for (std::size_t index = spots.size(); index-- > 0;) {
    draw_dot(image, static_cast<float>((spots[index].x - corner.x) * scale),
             static_cast<float>((spots[index].z - corner.z) * scale),
             static_cast<float>(0.27 * params.spacing * scale),
             index < inputs.fixed.size() ? Rgba{226, 72, 54, 255} : Rgba{46, 104, 72, 255}, 0);
  }
  return image;
}

}  // namespace holm
